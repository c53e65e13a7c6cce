package vault

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/vault"
)

func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	document, ok := checks.Get[*vault.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	stage, _ := stageIn(document.Type, status(document.Status))
	var moves []checks.Move
	for _, to := range stage.next {
		move := checks.Move{To: string(to)}
		if (to == superseded || to == reversed) && !document.Has("superseded_by") && len(sources(view, document, "supersedes")) != 1 {
			move.Inputs = []checks.Input{{Name: checks.SuccessorInput, Prompt: "Which " + string(document.Type) + " replaces it? Give its id."}}
		}
		moves = append(moves, move)
	}
	return moves
}

func transition(change *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	// The other keys are set first, so that the gates judge the edges that the artifact will have.
	if extra := fields.Extra(request.Values); len(extra) > 0 {
		if err := set(change, artifact, extra); err != nil {
			return checks.Objections{}, err
		}
	}
	view, to := change.View(), status(request.To)
	document, ok := checks.Get[*vault.Document](view, artifact.Path)
	if !ok {
		return checks.Objections{}, checks.Refuse("%s would no longer be an artifact", artifact.Path)
	}
	gates := gatesTo(document, to, slices.Concat(blockers, doubts))
	found := checks.Objections{Blockers: objections(view, document, gates...), ForPerson: isForPerson(document, to)}
	if document.Type == framersWarning.of && to == framersWarning.to {
		found.Warnings = objections(view, document, framersWarning)
	}
	if len(found.Blockers) > 0 {
		return found, nil
	}
	steps := []fields.Step{fields.Set("status", request.To)}
	if arrival, _ := stageIn(document.Type, to); arrival.sets != "" {
		steps = append(steps, fields.SetDate(arrival.sets, dates.FormatDay(change.Now())))
	} else if document.Get(arrival.nulls).IsSet() {
		steps = append(steps, fields.SetNull(arrival.nulls))
	}
	if successor := successorFor(view, document, request.Values); successor != "" && (to == superseded || to == reversed) {
		steps = append(steps, fields.Set("superseded_by", successor))
	}
	return found, fields.Edit(change, front.Markdown, document.Path, steps...)
}

// isForPerson is true of the moves whose proposals need a human decision.
func isForPerson(document *vault.Document, to status) bool {
	return document.Type == vault.Inquiry && to == readyToSum || document.Type == vault.Decision && to == accepted ||
		document.Type == vault.Arc && to == closed
}

func successorFor(view checks.View, document *vault.Document, values checks.Values) string {
	given := idFor(view, values[checks.SuccessorInput])
	if given != "" && !slices.Contains(namesOf(targets(view, document, "superseded_by")), given) {
		return given
	}
	if successors := sources(view, document, "supersedes"); len(successors) == 1 && !document.Has("superseded_by") {
		return successors[0].Name()
	}
	return ""
}

// idFor turns a path, from the root or from any directory above it, into the id of its artifact. It leaves an id alone.
func idFor(view checks.View, name string) string {
	for at, more := filepath.ToSlash(name), named(view, name) == nil; more; _, at, more = strings.Cut(at, "/") {
		if document, ok := checks.Get[*vault.Document](view, at); ok {
			return document.Name()
		}
	}
	return name
}
