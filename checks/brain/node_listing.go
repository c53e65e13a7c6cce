package brain

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/markdown"
)

var leavesListed = checks.Rule{
	Code:     "V-04",
	Severity: checks.Error,
	Summary:  "a leaf is not listed in its NODE.md",
	Why:      "Readers and agents find decisions through the node; one that is not listed is as good as lost.",
	Repair:   "Add a link to the leaf under ## Leaves.",
	Fix:      "Adds `- [TITLE](./FILE)` under `## Leaves`.",
	Check: on(brain.Node, func(pass *checks.Pass, node *brain.Document) {
		if !node.InTree() {
			return
		}
		listed := make(map[string]bool, len(node.Listing.Links))
		for _, link := range node.Listing.Links {
			if target, ok := listedTarget(pass.View, node, link); ok {
				listed[target] = true
			}
		}
		for _, entry := range pass.List(node.Dir()) {
			at := model.Join(node.Dir(), entry.Name)
			if listed[at] {
				continue
			}
			if leaf, ok := checks.Get[*brain.Document](pass.View, at); ok && leaf.Kind == brain.Leaf && leaf.Fault == nil {
				line := node.Listing.Line
				if line == 0 {
					line = max(node.H1.Line, 1)
				}
				pass.Reportf(line, "%s is not listed under ## Leaves", entry.Name).About(entry.Name).Remedy(func(view checks.View) checks.Remedy {
					return remedyUnlisted(view, node, leaf)
				})
			}
		}
	}),
}

// remedyUnlisted repairs a broken link that was meant for the leaf, if there is one, so that it is not listed twice.
func remedyUnlisted(view checks.View, node, leaf *brain.Document) checks.Remedy {
	for _, link := range node.Listing.Links {
		if _, resolves := listedTarget(view, node, link); !resolves {
			if meant, ok := onlyFileNamed(view, listedPath(link)); ok && meant == leaf.Path {
				return repairListing(view, node, link)
			}
		}
	}
	return checks.Remedy{Fix: new(listLeaf(node, leaf))}
}

func listLeaf(node, leaf *brain.Document) checks.Fix {
	name := path.Base(leaf.Path)
	title := leaf.Title()
	if title == "" {
		title = leaf.Name()
	}
	item := fmt.Sprintf("- [%s](%s)", markdown.LinkText(title), markdown.LinkTarget("./"+name))
	return checks.Fix{Title: "list " + name, Apply: func(draft *checks.Draft) error {
		return draft.Edit(node.Path, func(data []byte) ([]byte, error) { return withListItem(data, node.Listing, item), nil })
	}}
}

// withListItem adds an item after the last one of the listing, or starts the list, or the section.
func withListItem(data []byte, listing *brain.Listing, item string) []byte {
	if n := len(listing.Links); n > 0 && listing.Links[n-1].Item.Last > 0 {
		last := slices.MaxFunc(listing.Links, func(a, b markdown.Link) int { return a.Item.Last - b.Item.Last })
		return markdown.InsertLines(data, last.Item.Last, item)
	}
	lastText := listing.Line
	for line := range markdown.Lines(data) {
		if line.Number > listing.Line && (listing.End == 0 || line.Number < listing.End) && strings.TrimSpace(string(line.Text)) != "" {
			lastText = line.Number
		}
	}
	lines := []string{"", item}
	if listing.Line == 0 {
		lines = []string{"", "## Leaves", "", item}
	} else if listing.End == lastText+1 {
		lines = append(lines, "")
	}
	return markdown.InsertLines(data, lastText, lines...)
}

// listedPath is a link's target as a path, or "" for one that leads to the web or stays on the page.
func listedPath(link markdown.Link) string {
	target, _, _ := strings.Cut(link.Target, "#")
	if scheme, _, ok := strings.Cut(target, ":"); ok && !strings.Contains(scheme, "/") {
		return ""
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		return decoded
	}
	return target
}

func listedTarget(view checks.View, node *brain.Document, link markdown.Link) (string, bool) {
	target := listedPath(link)
	if target == "" {
		return "", false
	}
	if !strings.HasPrefix(target, "/") {
		if found, entry := locate(view, path.Join(node.Dir(), target)); entry.Exists() {
			return found, true
		}
	}
	return followHere(view, path.Clean(strings.TrimLeft(target, "/")))
}

var listingResolves = checks.Rule{
	Code:     "V-05",
	Severity: checks.Error,
	Summary:  "a link under ## Leaves leads to no file",
	Why:      "The node promises a decision that is not there.",
	Repair:   "Correct the link, or remove it.",
	Fix:      "Points the link at the one file with that name, or else drops its list item.",
	Check: on(brain.Node, func(pass *checks.Pass, node *brain.Document) {
		for _, link := range node.Listing.Links {
			if _, ok := listedTarget(pass.View, node, link); !ok && listedPath(link) != "" {
				pass.Reportf(link.Line, "%s does not exist", link.Target).About(link.Target).Remedy(func(view checks.View) checks.Remedy {
					return repairListing(view, node, link)
				})
			}
		}
	}),
}

func repairListing(view checks.View, node *brain.Document, link markdown.Link) checks.Remedy {
	edit := func(title string, change func([]byte) []byte) *checks.Fix {
		return &checks.Fix{Title: title, Apply: func(draft *checks.Draft) error {
			return draft.Edit(node.Path, func(data []byte) ([]byte, error) { return change(data), nil })
		}}
	}
	if moved, ok := onlyFileNamed(view, listedPath(link)); ok && moved != node.Path {
		target := model.Relative(view.Abs(node.Dir()), view.Abs(moved))
		if !strings.HasPrefix(target, "../") {
			target = "./" + target
		}
		target = markdown.LinkTarget(target) + fragmentOf(link.Target)
		return checks.Remedy{
			Hint: "The only file of that name is " + moved + ".",
			Fix:  edit("link to "+target, func(data []byte) []byte { return markdown.Replace(data, link.TargetSpan, target) }),
		}
	}
	holdsAnother := func(other markdown.Link) bool {
		return other != link && other.Line >= link.Item.First && other.Line <= link.Item.Last
	}
	if link.Item.First == 0 || slices.ContainsFunc(node.Listing.Links, holdsAnother) {
		return checks.Remedy{}
	}
	fix := edit("drop the list item", func(data []byte) []byte { return markdown.RemoveLines(data, link.Item.First, link.Item.Last) })
	fix.Removes = true
	return checks.Remedy{Fix: fix}
}

var nodeStatus = checks.Rule{
	Code:     "V-10",
	Severity: checks.Error,
	Summary:  "a node's status is not decided",
	Why:      "A node only lists leaves, and has no life of its own.",
	Repair:   "Set status to decided.",
	Fix:      "Sets `status` to `decided`.",
	Check: on(brain.Node, func(pass *checks.Pass, node *brain.Document) {
		if node.Status.Text != "" && statusOf(node) != decided {
			pass.Reportf(node.Status.Line, "a node's status must be %q, not %q", decided, node.Status.Text).
				Fix(*fields.SetFix(node.Path, "status", string(decided)))
		}
	}),
}
