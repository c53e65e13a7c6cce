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
	return lifecycleOf(document).Moves(status(document.Status), func(to status) []checks.Input {
		if !needsSuccessor(to) || document.Has("superseded_by") || len(sources(view, document, "supersedes")) == 1 {
			return nil
		}
		prompt := "Which " + string(document.Type) + " replaces it? Give its id."
		return []checks.Input{edgeInput(checks.SuccessorInput, prompt, document.Type)}
	})
}

func needsSuccessor(to status) bool { return to == superseded || to == reversed }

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
	gates := gatesTo(document, to, slices.Concat(blockers, undecidable))
	found := checks.Objections{Blockers: objections(view, document, gates...), ForPerson: isForPerson(document, to)}
	if document.Type == framersWarning.of && to == framersWarning.to {
		found.Warnings = objections(view, document, framersWarning)
	}
	if len(found.Blockers) > 0 {
		return found, nil
	}
	steps := []fields.Step{fields.Set("status", request.To)}
	arrival, _ := lifecycleOf(document).Stage(to)
	if arrival.Stamps != "" {
		steps = append(steps, fields.SetDate(arrival.Stamps, dates.FormatDay(change.Now())))
	} else if document.Get(arrival.Clears).IsSet() {
		steps = append(steps, fields.SetNull(arrival.Clears))
	}
	if needsSuccessor(to) {
		if successor := successorFor(view, document, request.Values); successor != "" {
			steps = append(steps, fields.Set("superseded_by", successor))
		}
	}
	if err := fields.Edit(change, front.Markdown, document.Path, steps...); err != nil {
		return found, err
	}
	return found, appendReason(change, document, to, request.Values[checks.ReasonInput])
}

// isForPerson is true of the moves whose proposals need a human decision.
func isForPerson(document *vault.Document, to status) bool {
	return document.Type == vault.Inquiry && to == readyForSynthesis ||
		document.Type == vault.Decision && to == accepted ||
		document.Type == vault.Arc && to == closed
}

func successorFor(view checks.View, document *vault.Document, values checks.Values) string {
	given := fullID(view, values[checks.SuccessorInput])
	if given != "" && !slices.Contains(namesOf(targets(view, document, "superseded_by")), given) {
		return given
	}
	if successors := sources(view, document, "supersedes"); len(successors) == 1 && !document.Has("superseded_by") {
		return successors[0].Name()
	}
	return ""
}

// idFor turns a path, from the root or from any directory above it, into the id of its artifact. An id stays.
func idFor(view checks.View, name string) string {
	if named(view, name) != nil {
		return name
	}
	segments := strings.Split(filepath.ToSlash(name), "/")
	for i := range segments {
		if document, ok := checks.Get[*vault.Document](view, strings.Join(segments[i:], "/")); ok {
			return document.Name()
		}
	}
	return name
}
