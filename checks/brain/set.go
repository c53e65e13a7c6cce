package brain

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/front"
)

func edit(draft *checks.Draft, document *brain.Document, steps ...fields.Step) error {
	return editAt(draft, document.Path, steps...)
}

func editAt(draft *checks.Draft, path string, steps ...fields.Step) error {
	return fields.Edit(draft, front.Markdown, path, steps...)
}

func touch(draft *checks.Draft) []fields.Step {
	now := dates.Format(draft.Now())
	return []fields.Step{fields.Set("last_modified_at", now), fields.Set("last_modified_by", draft.Actor())}
}

func settable(view checks.View, artifact checks.Artifact) []checks.Input {
	thread, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok || thread.Kind != brain.Thread || !hasKnownStatus(thread) {
		return nil
	}
	var inputs []checks.Input
	if legal := maturitiesOf(thread); len(legal) > 1 {
		maturity := checks.Input{Name: "maturity", Prompt: "How settled is the thread?"}
		maturity.Default = thread.Text("maturity")
		for _, value := range legal {
			maturity.Choices = append(maturity.Choices, checks.Choice{Value: value})
		}
		inputs = append(inputs, maturity)
	}
	assigned := checks.Input{Name: "assigned_to", Prompt: "Who works on it? Separate names with commas."}
	assigned.Default = strings.Join(thread.Get("assigned_to").Texts(), ", ")
	return append(inputs, assigned)
}

func set(draft *checks.Draft, artifact checks.Artifact, values checks.Values) error {
	document, _ := checks.Get[*brain.Document](draft.View(), artifact.Path)
	if !document.Sound() {
		return checks.Refuse("%s has no frontmatter that can be edited", document.Path)
	}
	steps := assign(document.Front, values)
	if title := values["title"]; title != "" {
		retitle := func(_ front.Dialect, data []byte) ([]byte, error) { return withH1(data, oneLine(title)), nil }
		steps = append(steps, retitle)
	}
	if err := edit(draft, document, steps...); err != nil || document.Kind != brain.Thread || draft.Change().Empty() {
		return err
	}
	if _, given := values["last_modified_at"]; given {
		return nil
	}
	return edit(draft, document, touch(draft)...)
}
