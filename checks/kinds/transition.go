package kinds

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
)

const gateRule = "gate"

func lifecycleOf(kind *kinds.Declaration) checks.Lifecycle[string] {
	if kind.Status == nil {
		return nil
	}
	var lifecycle checks.Lifecycle[string]
	for _, stage := range kind.Status.Stages {
		lifecycle = append(lifecycle, checks.Stage[string]{Status: stage.Name, Next: stage.Next})
	}
	return lifecycle
}

func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	document, ok := checks.Get[*kinds.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	return lifecycleOf(document.Kind).Moves(document.Status, nil)
}

func transition(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	// The other keys are set first, so that the gates judge the references that the artifact will have.
	if err := set(draft, artifact, fields.Extra(request.Values)); err != nil {
		return checks.Objections{}, err
	}
	view := draft.View()
	document, _ := checks.Get[*kinds.Document](view, artifact.Path)
	lifecycle := document.Kind.Status
	needsPerson := func(rule kinds.Proposal) bool { return rule.Status == request.To && rule.WhenGates }
	objections := checks.Objections{ForPerson: slices.ContainsFunc(lifecycle.Proposals, needsPerson)}
	if gates := tryGates(view, document, request.To); len(gates.obstacles) > 0 {
		objections.Blockers = []checks.Objection{gates.objection(view)}
		return objections, nil
	}
	step := fitting(document.Kind, lifecycle.Key, request.To)
	return objections, fields.Edit(draft, front.Markdown, document.Path, step)
}

// A gateTrial is how an artifact stands with the gates of one status.
type gateTrial struct {
	// passed and offenders are the targets that have a status that their gate asks for, and those that do not.
	passed, offenders []*kinds.Document
	// obstacles has a sentence for each gate that is shut.
	obstacles []string
}

// tryGates takes an entry that names nothing, and a target whose status cannot be read, to shut a gate.
func tryGates(view checks.View, document *kinds.Document, status string) gateTrial {
	var trial gateTrial
	for _, gate := range document.Kind.Status.GatesOf(status) {
		var faults []string
		for _, edge := range document.Edges {
			if edge.Key != gate.Key {
				continue
			}
			switch target := resolve(view, document, edge); {
			case target == nil:
				faults = appendOnce(faults, fmt.Sprintf("%q names nothing", edge.Target))
			case target.HasStatus && slices.Contains(gate.In, target.Status):
				trial.passed = appendOnce(trial.passed, target)
			default:
				trial.offenders = appendOnce(trial.offenders, target)
				faults = appendOnce(faults, standing(target))
			}
		}
		if len(faults) > 0 {
			const shut = "all that %s names must be %s, and %s"
			obstacle := fmt.Sprintf(shut, gate.Key, checks.OneOf(gate.In), checks.Some(faults))
			trial.obstacles = append(trial.obstacles, obstacle)
		}
	}
	return trial
}

func (t gateTrial) objection(view checks.View) checks.Objection {
	objection := checks.Objection{Rule: gateRule, Message: strings.Join(t.obstacles, "; ")}
	for _, offender := range t.offenders {
		objection.Offenders = append(objection.Offenders, artifactOf(view, offender).Mention())
	}
	return objection
}

func standing(document *kinds.Document) string {
	if document.Fault != nil {
		return document.ID + " cannot be read"
	}
	return document.ID + " is " + cmp.Or(document.Status, "without a status")
}

func appendOnce[T comparable](list []T, entry T) []T {
	if slices.Contains(list, entry) {
		return list
	}
	return append(list, entry)
}
