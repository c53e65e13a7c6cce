package brain

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	document, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	inputs := func(to status) []checks.Input { return inputsOf(view, document, to) }
	moves := lifecycles[document.Kind].Moves(statusOf(document), inputs)
	if statusOf(document) != hardening {
		return moves
	}
	return slices.DeleteFunc(moves, func(move checks.Move) bool {
		return status(move.To) != superseded && move.To != document.Text(returnKey)
	})
}

func inputsOf(view checks.View, document *brain.Document, to status) []checks.Input {
	switch document.Kind {
	case brain.Thread:
		return threadInputs(document, to)
	case brain.Leaf:
		return leafInputs(document, to)
	}
	if leaf := follower(view, document, to); leaf != nil && to != ready {
		return leafInputs(leaf, leafFor[to])
	}
	return nil
}

func transition(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	document, _ := checks.Get[*brain.Document](draft.View(), artifact.Path)
	to := status(request.To)
	if to == archived {
		if blockers := openPromotion(draft.View(), document); blockers != nil {
			return checks.Objections{Blockers: blockers}, nil
		}
	}
	switch document.Kind {
	case brain.Thread:
		return checks.Objections{}, transitionThread(draft, document, to, request.Values)
	case brain.Leaf:
		return checks.Objections{}, transitionLeaf(draft, document, to, request.Values)
	default:
		return checks.Objections{}, transitionSpec(draft, document, to, request.Values)
	}
}
