package brain

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/front"
)

func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	document, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	stage, _ := stageOf(document)
	var moves []checks.Move
	for _, to := range stage.next {
		if stage.status == hardening && to != superseded && to != status(document.Text(returnKey)) {
			continue
		}
		move := checks.Move{To: string(to)}
		switch document.Kind {
		case brain.Thread:
			move.Inputs = threadInputs(document, to)
		case brain.Leaf:
			move.Inputs = leafInputs(document, to)
		case brain.Spec:
			if leaf := follower(view, document, to); leaf != nil && to != ready {
				move.Inputs = leafInputs(leaf, leafFor[to])
			}
		}
		moves = append(moves, move)
	}
	return moves
}

func transition(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	document, _ := checks.Get[*brain.Document](draft.View(), artifact.Path)
	switch to := status(request.To); document.Kind {
	case brain.Thread:
		return moveThread(draft, document, to, request.Values)
	case brain.Leaf:
		return checks.Objections{}, moveLeaf(draft, document, to, request.Values)
	default:
		return checks.Objections{}, moveSpec(draft, document, to, request.Values)
	}
}

func edit(draft *checks.Draft, document *brain.Document, steps ...fields.Step) error {
	return fields.Edit(draft, front.Markdown, document.Path, steps...)
}

func touch(draft *checks.Draft) []fields.Step {
	return []fields.Step{fields.Set("last_modified_at", dates.Format(draft.Now())), fields.Set("last_modified_by", draft.Actor())}
}

func settable(view checks.View, artifact checks.Artifact) []checks.Input {
	thread, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok || thread.Kind != brain.Thread || !hasKnownStatus(thread) {
		return nil
	}
	var inputs []checks.Input
	if legal := maturitiesOf(thread); len(legal) > 1 {
		maturity := checks.Input{Name: "maturity", Prompt: "How settled is the thread?", Default: thread.Text("maturity")}
		for _, value := range legal {
			maturity.Choices = append(maturity.Choices, checks.Choice{Value: value})
		}
		inputs = append(inputs, maturity)
	}
	assigned := strings.Join(thread.Get("assigned_to").Texts(), ", ")
	return append(inputs, checks.Input{Name: "assigned_to", Prompt: "Who works on it? Separate names with commas.", Default: assigned})
}

func set(draft *checks.Draft, artifact checks.Artifact, values checks.Values) error {
	document, _ := checks.Get[*brain.Document](draft.View(), artifact.Path)
	if !document.Sound() {
		return checks.Refuse("%s has no frontmatter that can be edited", document.Path)
	}
	steps := assign(document.Front, values)
	if title := values["title"]; title != "" {
		steps = append(steps, func(_ front.Dialect, data []byte) ([]byte, error) { return withH1(data, oneLine(title)), nil })
	}
	if err := edit(draft, document, steps...); err != nil || document.Kind != brain.Thread || draft.Change().Empty() {
		return err
	}
	if _, given := values["last_modified_at"]; given {
		return nil
	}
	return edit(draft, document, touch(draft)...)
}
