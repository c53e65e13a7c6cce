package checks

import (
	"cmp"
	"fmt"

	"brainwatch/model"
)

// RemovedDecisions makes a Source.Weakened that reports each deleted artifact which was in force.
// One whose id turns up in a new file has moved, however much of it was rewritten on the way.
func RemovedDecisions(
	describe func(View, model.Document) []Artifact, inForce func(Artifact) bool,
) func(Diff) []Weakening {
	at := func(views []View, abs string) []Artifact {
		var found []Artifact
		for _, view := range views {
			if !model.Within(view.Dir(), abs) {
				continue
			}
			if document := view.Document(model.Relative(view.Dir(), abs)); document != nil {
				found = append(found, describe(view, document)...)
			}
		}
		return found
	}
	return func(diff Diff) []Weakening {
		type name struct{ id, kind string }
		var deleted []Artifact
		arrived := map[name]bool{}
		for _, file := range diff.Files {
			switch {
			case file.To == "":
				deleted = append(deleted, at(diff.Before, file.From)...)
			case file.From == "":
				for _, artifact := range at(diff.After, file.To) {
					arrived[name{artifact.ID, artifact.Type}] = true
				}
			}
		}
		var removed []Weakening
		for _, artifact := range deleted {
			if inForce(artifact) && !arrived[name{artifact.ID, artifact.Type}] {
				removed = append(removed, decisionRemoved(diff.Workspace, artifact))
			}
		}
		return removed
	}
}

func decisionRemoved(workspace string, artifact Artifact) Weakening {
	title := cmp.Or(artifact.Title, artifact.ID)
	return Weakening{
		Rule: "decision-removed", ID: &artifact.ID, Path: model.Relative(workspace, artifact.Abs()),
		Message: fmt.Sprintf("the decision %q is deleted; it was %s", title, artifact.Status),
	}
}
