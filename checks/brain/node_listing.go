package brain

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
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
	Example: checks.Example{
		File:  exampleNode,
		Wrong: "## Leaves\n\n- [Leases](./leases.md)",
		Right: "## Leaves\n\n- [Lanes](./lanes.md)\n- [Leases](./leases.md)",
	},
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
			leaf, ok := checks.Get[*brain.Document](pass.View, at)
			if !ok || leaf.Kind != brain.Leaf || leaf.Fault != nil {
				continue
			}
			line := cmp.Or(node.Listing.Line, node.H1.Line, 1)
			remedy := func(view checks.View) checks.Remedy { return remedyUnlisted(view, node, leaf) }
			pass.Reportf(line, "%s is not listed under ## Leaves", entry.Name).About(entry.Name).Remedy(remedy)
		}
	}),
}

// splitTarget cuts a link's target before its query or fragment.
func splitTarget(target string) (file, suffix string) {
	if i := strings.IndexAny(target, "?#"); i >= 0 {
		return target[:i], target[i:]
	}
	return target, ""
}

// listedPath is a link's target as a path, or "" for one that leads to the web or stays on the page.
func listedPath(link markdown.Link) string {
	target, _ := splitTarget(link.Target)
	if strings.HasPrefix(target, "//") {
		return ""
	}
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
	if found, ok := followHere(view, path.Clean(strings.TrimLeft(target, "/"))); ok || !strings.HasPrefix(target, "/") {
		return found, ok
	}
	return inWorkspace(view, target)
}

// inWorkspace looks a path up from the top of the workspace, and returns it from the brain's root.
func inWorkspace(view checks.View, target string) (string, bool) {
	abs := filepath.Join(view.Site().Workspace, filepath.FromSlash(path.Clean("/"+target)))
	if !model.Within(view.Dir(), abs) {
		return model.Relative(view.Dir(), abs), view.Stat(abs).Exists()
	}
	found, entry := locate(view, model.Relative(view.Dir(), abs))
	return found, entry.Exists()
}

func isDead(view checks.View, node *brain.Document, link markdown.Link) bool {
	_, resolves := listedTarget(view, node, link)
	return !resolves && listedPath(link) != ""
}

var listingResolves = checks.Rule{
	Code:     "V-05",
	Severity: checks.Error,
	Summary:  "a link under ## Leaves leads to no file",
	Why:      "The node promises a decision that is not there.",
	Repair:   "Correct the link, or remove it.",
	Fix:      "Points the link at the one file with that name, or else drops its list item, if that is only the link.",
	Example: checks.Example{
		File:  exampleNode,
		Wrong: "- [Lanes](./lane.md)",
		Right: "- [Lanes](./lanes.md)",
	},
	Check: on(brain.Node, func(pass *checks.Pass, node *brain.Document) {
		for _, link := range node.Listing.Links {
			if isDead(pass.View, node, link) {
				remedy := func(view checks.View) checks.Remedy { return repairListing(view, node, link) }
				pass.Reportf(link.Line, "%s does not exist", link.Target).About(link.Target).Remedy(remedy)
			}
		}
	}),
}

var nodeStatus = checks.Rule{
	Code:     "V-10",
	Severity: checks.Error,
	Summary:  "a node's status is not decided",
	Why:      "A node only lists leaves, and has no life of its own.",
	Repair:   "Set status to decided.",
	Fix:      "Sets `status` to `decided`.",
	Example: checks.Example{
		File:  exampleNode,
		Wrong: "status: draft\nnode_type: node",
		Right: "status: decided\nnode_type: node",
	},
	Check: on(brain.Node, func(pass *checks.Pass, node *brain.Document) {
		if node.Status.Text != "" && statusOf(node) != decided {
			pass.Reportf(node.Status.Line, "a node's status must be %q, not %q", decided, node.Status.Text).
				Fix(*fields.SetFix(node.Path, "status", string(decided)))
		}
	}),
}
