package brain

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
)

const (
	nodeFile = "NODE.md"
	specFile = "impl-spec.md"
)

// relocate drafts `move`.
func relocate(draft *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	view := draft.View()
	document, _ := checks.Get[*brain.Document](view, artifact.Path)
	if !document.Sound() {
		return checks.Refuse("%s has no frontmatter that can be edited", document.Path)
	}
	if to.ID != "" && hasFixedName(document) {
		to.To = to.From
	}
	if err := vetDestination(view, document, to); err != nil {
		return err
	}
	var err error
	switch document.Kind {
	case brain.Thread:
		err = relocateThread(draft, document, to)
	case brain.Leaf:
		err = relocateLeaf(draft, document, to)
	case brain.Node:
		err = relocateNode(draft, document, to)
	case brain.Spec, brain.Artifact:
		err = relocateFile(draft, document, to)
	default:
		return checks.Refuse("%s has its name and place from the layout, and is not moved", document.Path)
	}
	if err != nil || to.ID == "" || to.ID == document.ID {
		return err
	}
	return editAt(draft, to.To+strings.TrimPrefix(document.Path, to.From), fields.Set("id", to.ID))
}

// hasFixedName is true of a file that the layout names, whatever its id.
func hasFixedName(document *brain.Document) bool {
	name := path.Base(document.Path)
	isUsualSpec := document.Kind == brain.Spec && (name == specFile || strings.HasSuffix(name, "."+specFile))
	return document.Kind == brain.Node || isUsualSpec
}

func vetDestination(view checks.View, document *brain.Document, to checks.Destination) error {
	if to.ID != "" && to.ID != document.ID {
		if flaw := slugFlaw(brain.Composed(to.ID)); flaw != "" {
			return checks.Refuse("%q is no id: %s", to.ID, flaw)
		}
		if holder := holderOf(view, to.ID, document); holder != nil {
			return checks.Refuse("the id %s is taken by %s", to.ID, holder.Path)
		}
	}
	if to.From == to.To {
		return nil
	}
	if from, into := areaOf(to.From), areaOf(to.To); from != into {
		const why = "%s lies in %s/, and a move stays there; `transition` archives and restores a thread"
		return checks.Refuse(why, to.From, from)
	}
	if found, entry := locate(view, to.To); entry.Exists() && found != to.From {
		return checks.Refuse("%s exists already, and is never overwritten", found)
	}
	for name := range strings.SplitSeq(to.To, "/") {
		isNew := !slices.Contains(strings.Split(to.From, "/"), name)
		if isNew && fields.Unreserved(name, "file") != name {
			return checks.Refuse("Windows reserves the name %s", name)
		}
	}
	if slug := threadSlugOf(to.To); document.Kind != brain.Thread && slug != threadSlugOf(to.From) {
		if thread := threadNamed(view, slug); thread == nil || !model.Within(thread.Dir(), to.To) {
			return checks.Refuse("%s lies in no thread", to.To)
		}
	}
	return nil
}

// holderOf returns a document other than one that already answers to a name.
func holderOf(view checks.View, name string, except *brain.Document) *brain.Document {
	name = brain.Composed(name)
	for _, other := range checks.All[*brain.Document](view) {
		answers := brain.Composed(other.ID) == name || other.Kind == brain.Thread && other.Slug() == name
		if answers && other != except {
			return other
		}
	}
	return nil
}

// areaOf is the directory at the top of a path: threads, archive or tree.
func areaOf(at string) string {
	top, _, _ := strings.Cut(brain.Canonical(at), "/")
	return top
}

func threadSlugOf(at string) string {
	return (&brain.Document{Canonical: brain.Canonical(at)}).ThreadSlug()
}

func relocateThread(draft *checks.Draft, thread *brain.Document, to checks.Destination) error {
	view := draft.View()
	if name := path.Base(to.To); to.From != to.To {
		_, reserved := brain.Reserved(name)
		switch holder := holderOf(view, name, thread); {
		case strings.Count(to.To, "/") != 1:
			return checks.Refuse("a thread's directory lies directly in %s/", areaOf(to.From))
		case reserved:
			return checks.Refuse("the layout reserves the name %s", name)
		case holder != nil && holder.Kind == brain.Thread:
			return checks.Refuse("the thread %s exists already, in %s", name, holder.Dir())
		}
	}
	return draft.Relocate(to.Relocation(view, artifactOf(view, thread)))
}

func relocateFile(draft *checks.Draft, document *brain.Document, to checks.Destination) error {
	view := draft.View()
	if err := draft.Relocate(to.Relocation(view, artifactOf(view, document))); err != nil {
		return err
	}
	return fitToPlace(draft, to.From, to.To)
}

// relocateNode takes the whole domain along, and the node's entry under its parent's Sub-nodes.
func relocateNode(draft *checks.Draft, node *brain.Document, to checks.Destination) error {
	view := draft.View()
	if path.Base(to.To) != path.Base(to.From) {
		return checks.Refuse("a node is always called %s; end the path in a / to name its directory", nodeFile)
	}
	from, into := node.Dir(), path.Dir(to.To)
	relocation := to.Relocation(view, artifactOf(view, node))
	if from != into && len(view.List(from)) > 1 {
		relocation.Moves = []model.Move{{From: view.Abs(from), To: view.Abs(into)}}
	}
	changesParent := path.Dir(from) != path.Dir(into)
	entry := entryFor(draft, subNodesSection, node.Path, path.Dir(from), path.Dir(into), relocation)
	if err := draft.Relocate(relocation); err != nil {
		return err
	}
	if from == into {
		return fitToPlace(draft, to.From, to.To)
	}
	var below []string
	walk(draft.View(), into, func(at string) { below = append(below, at) })
	for _, at := range below {
		if err := fitToPlace(draft, from+strings.TrimPrefix(at, into), at); err != nil {
			return err
		}
	}
	if !changesParent || nodeIn(draft.View(), path.Dir(into)) == nil {
		return nil
	}
	return relist(draft, subNodesSection, to.To, path.Dir(from), path.Dir(into), entry)
}

// fitToPlace sets the keys that say where a file is, once it has come from another path.
func fitToPlace(draft *checks.Draft, from, at string) error {
	document, ok := checks.Get[*brain.Document](draft.View(), at)
	if !ok || !document.Sound() {
		return nil
	}
	var steps []fields.Step
	domain := domainOf(document.Canonical)
	isRestaged := document.Staged() && domain != "." && domain != domainOf(brain.Canonical(from))
	if (document.InTree() || isRestaged) && !hasDomain(document, domain) {
		steps = append(steps, fields.Set("domain", domain))
	}
	slug := document.ThreadSlug()
	if slug != "" && slug != threadSlugOf(from) && document.Text("source_thread") != "" {
		steps = append(steps, fields.Set("source_thread", slug))
	}
	if steps == nil {
		return nil
	}
	return edit(draft, document, steps...)
}

// moveWithReferences renames a file or a directory, and respells what leads to it or from it.
func moveWithReferences(draft *checks.Draft, from, to string) error {
	view := draft.View()
	return draft.Relocate(checks.Relocation{Moves: []model.Move{{From: view.Abs(from), To: view.Abs(to)}}})
}
