package brain

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/nearest"
)

const domainInput = "domain"

func leafCreation() checks.Action {
	thread := ownerInput(threadInput, "Which thread decided it?", brain.Thread)
	domain := checks.Input{
		Name: domainInput, Prompt: "Where below tree/ will it go?", Required: true,
		Suggest: suggestDomains, Check: vetDomain,
	}
	action := checks.NewAction(string(brain.Leaf), newLeaf, thread, domain)
	action.Inputs[0].Suggest = suggestLeafTitles
	return action
}

func newLeaf(change *checks.Draft, title string, values checks.Values) error {
	view := change.View()
	thread, err := ownerNamed(view, values[threadInput], brain.Thread)
	if err != nil {
		return err
	}
	if err := vetDomain(view, values[domainInput]); err != nil {
		return err
	}
	id, domain := cmp.Or(values["id"], leafName(fields.Slug(title, maxSlug))), cleanDomain(values[domainInput])
	if err := vetSlug(id); err != nil {
		return err
	}
	place := path.Join(domain, leafName(id)+".md")
	head := commonHead(change, id, title).Text("status", string(draft)).Text("node_type", "leaf").
		Text("domain", domain).Text("source_thread", thread.Slug())
	file := newFile{
		kind: brain.Leaf, path: path.Join(subdirectory(view, thread, "tree-staging"), place), title: title, head: head,
		sections: []string{"What we decided", "Why", "What we turned down", "What follows from it"},
	}
	remarkOnDomain(change, domain)
	if found, entry := locate(view, "tree/"+place); entry.Exists() {
		change.Remarkf("%s exists already, so this leaf needs another name before it is promoted", found)
	} else {
		remarkOnNamesake(change, id, file.path)
	}
	return file.create(change, values.Without(threadInput, domainInput))
}

// leafName keeps clear of the file names that the layout or Windows reserves.
func leafName(slug string) string {
	if _, reserved := brain.Reserved(slug + ".md"); reserved {
		return slug + "-leaf"
	}
	return fields.Unreserved(slug, "leaf", stemOf(specFile))
}

// suggestLeafTitles lists the thread's locking candidates that are no leaf yet.
func suggestLeafTitles(view checks.View, values checks.Values) []string {
	thread, err := ownerNamed(view, values[threadInput], brain.Thread)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(titlesTagged(view, thread, brain.CandidatesFile, brain.Locking), func(title string) bool {
		named := documentsIdentified(view, leafName(fields.Slug(title, maxSlug)))
		return slices.ContainsFunc(named, func(leaf *brain.Document) bool {
			return leaf.Kind == brain.Leaf && threadNamed(view, leaf.Text("source_thread")) == thread
		})
	})
}

// suggestDomains puts the thread's own tree_domain first.
func suggestDomains(view checks.View, values checks.Values) []string {
	domains := slices.Clone(knownDomains(view))
	thread, err := ownerNamed(view, values[threadInput], brain.Thread)
	if err != nil || vetDomain(view, thread.Text("tree_domain")) != nil {
		return domains
	}
	own := cleanDomain(thread.Text("tree_domain"))
	return slices.Insert(slices.DeleteFunc(domains, func(domain string) bool { return domain == own }), 0, own)
}

// knownDomains lists, in order, the domains that hold a node or a leaf, staged or not, and those above them.
func knownDomains(view checks.View) []string {
	return checks.Memo(view, "known domains", func(view checks.View) []string {
		domains := map[string]bool{}
		for _, document := range checks.All[*brain.Document](view) {
			if document.Kind != brain.Leaf && (document.Kind != brain.Node || !document.InTree()) {
				continue
			}
			for domain := domainOf(document.Canonical); domain != "."; domain = path.Dir(domain) {
				domains[domain] = true
			}
		}
		return slices.Sorted(maps.Keys(domains))
	})
}

func cleanDomain(text string) string {
	return brain.Composed(strings.TrimSuffix(strings.TrimSpace(text), "/"))
}

func vetDomain(view checks.View, text string) error {
	domain, known := cleanDomain(text), knownDomains(view)
	if rest, ok := strings.CutPrefix(domain, "tree/"); ok && !slices.Contains(known, "tree") {
		return fmt.Errorf("a domain starts below tree/, so write %q", rest)
	}
	above := ""
	for name := range strings.SplitSeq(domain, "/") {
		if flaw := domainNameFlaw(name); flaw != "" {
			return fmt.Errorf("%q is no domain: %s", text, flaw)
		}
		above = path.Join(above, name)
		twin := slices.IndexFunc(known, func(other string) bool { return strings.EqualFold(other, above) })
		if twin >= 0 && !slices.Contains(known, above) {
			return fmt.Errorf("the domain %s is spelled %s in this brain", above, known[twin])
		}
	}
	return nil
}

// Below one of these, or a debate, a file is no leaf of the tree.
var leaflessDirectories = []string{"artifacts", "attachments", "tree-staging"}

func domainNameFlaw(name string) string {
	right, _ := brain.Reserved(name)
	switch {
	case name == "" || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "."):
		return "it must be names with a / between them, such as storage/cache, and none may start or end with a dot"
	case strings.ContainsFunc(name, isUnsafe):
		return "it has white space or a reserved character"
	case right != name || slices.Contains(leaflessDirectories, name) || brain.IsDebate(name) || brain.IsMarkdown(name):
		return "the layout reserves the name " + name
	case fields.Unreserved(name, "domain") != name:
		return "the name " + name + " is reserved"
	}
	return ""
}

func remarkOnDomain(change *checks.Draft, domain string) {
	known := knownDomains(change.View())
	if slices.Contains(known, domain) {
		return
	}
	if near := nearest.NewIndex(known).Within(domain, nearest.MaxEdits); len(near) > 0 {
		change.Remarkf("the domain %s is new; did you mean %s?", domain, near[0])
	}
}
