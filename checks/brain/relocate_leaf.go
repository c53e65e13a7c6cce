package brain

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

// relocateLeaf moves a leaf with its specs, its debate and its entry in the nodes.
// It does not ask whether the move is allowed, so it also takes a staged leaf into the tree.
func relocateLeaf(draft *checks.Draft, leaf *brain.Document, to checks.Destination) error {
	view := draft.View()
	from, into := leaf.Dir(), path.Dir(to.To)
	companions := slices.Concat(specMoves(view, leaf, to.To), debateMoves(view, leaf, to.To))
	relocation := to.Relocation(view, artifactOf(view, leaf))
	for _, move := range companions {
		relocation.Moves = append(relocation.Moves, model.Move{From: view.Abs(move.From), To: view.Abs(move.To)})
	}
	entry := entryFor(draft, leavesSection, leaf.Path, from, into, relocation)
	if err := draft.Relocate(relocation); err != nil {
		return err
	}
	for _, move := range append(companions, model.Move{From: to.From, To: to.To}) {
		if err := fitToPlace(draft, move.From, move.To); err != nil {
			return err
		}
	}
	moved, ok := checks.Get[*brain.Document](draft.View(), to.To)
	if !ok || moved.Kind != brain.Leaf || from == into && to.From != to.To {
		return nil
	}
	if moved.InTree() && from != into {
		if err := ensureNode(draft, into); err != nil {
			return err
		}
	}
	return relist(draft, leavesSection, to.To, from, into, entry)
}

func stemOf(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

func documentsIn(view checks.View, dir string, kind brain.Kind) []*brain.Document {
	var documents []*brain.Document
	for _, entry := range view.List(dir) {
		if document, ok := checks.Get[*brain.Document](view, model.Join(dir, entry.Name)); ok && document.Kind == kind {
			documents = append(documents, document)
		}
	}
	return documents
}

// specMoves says where the specs beside a leaf go, by paths from the root.
func specMoves(view checks.View, leaf *brain.Document, to string) []model.Move {
	var moves []model.Move
	for _, spec := range documentsIn(view, leaf.Dir(), brain.Spec) {
		source := referred(view, spec, spec.Text("source_leaf"), brain.Leaf)
		if source != leaf && (source != nil || specOf(view, leaf) != spec) {
			continue
		}
		place := model.Join(path.Dir(to), path.Base(spec.Path))
		isTaken := place != spec.Path && view.Entry(place).Exists()
		if isTaken || spec.Path == stemOf(leaf.Path)+"."+specFile {
			place = stemOf(to) + "." + specFile
		}
		moves = append(moves, model.Move{From: spec.Path, To: place})
	}
	return moves
}

// debateMoves says where a leaf's debate goes, by paths from the root.
func debateMoves(view checks.View, leaf *brain.Document, to string) []model.Move {
	dir, ok := debateOf(view, leaf)
	switch {
	case !ok:
		return nil
	case dir == stemOf(leaf.Path)+".debate":
		return []model.Move{{From: dir, To: stemOf(to) + ".debate"}}
	case path.Dir(dir) != leaf.Dir():
		holder := path.Base(path.Dir(dir))
		return []model.Move{{From: dir, To: path.Join(path.Dir(to), holder, path.Base(stemOf(to)))}}
	case path.Dir(to) != leaf.Dir() && ownsSharedDebate(view, leaf, dir):
		return []model.Move{{From: dir, To: stemOf(to) + ".debate"}}
	}
	return nil
}

// ownsSharedDebate reports whether a debate/ beside several leaves is about this one alone.
func ownsSharedDebate(view checks.View, leaf *brain.Document, shared string) bool {
	leaves := documentsIn(view, leaf.Dir(), brain.Leaf)
	users := slices.DeleteFunc(slices.Clone(leaves), func(other *brain.Document) bool {
		dir, _ := debateOf(view, other)
		isDebated := statusOf(other) == hardening || other.Text("source_debate") != ""
		return !model.Within(shared, dir) || dir == shared && !isDebated
	})
	return len(leaves) == 1 || slices.Equal(users, []*brain.Document{leaf})
}
