package kinds

import (
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
)

func set(draft *checks.Draft, artifact checks.Artifact, values checks.Values) error {
	view := draft.View()
	document, _ := checks.Get[*kinds.Document](view, artifact.Path)
	kind := document.Kind
	if document.Fault != nil && *document.Fault != *front.Missing() {
		return checks.Refuse("%s has no frontmatter that can be edited; repair it first", document.Path)
	}
	var steps []fields.Step
	for _, signed := range slices.Sorted(maps.Keys(values)) {
		key, sign := checks.CutSign(signed)
		switch {
		case kind.Status != nil && key == kind.Status.Key:
			const why = "a status changes only through its pre-flight: use `brainwatch transition %s STATUS`"
			return checks.Refuse(why, document.ID)
		case sign != "":
			steps = append(steps, entryEdit(kind, key, sign, values.Entries(signed)))
			remarkOnSlip(draft, kind, key)
		case values[key] == "":
			steps = append(steps, fields.Remove(key))
		default:
			steps = append(steps, assignment(view, kind, document.Get(key), key, values[key]))
			remarkOnSlip(draft, kind, key)
		}
	}
	return fields.Edit(draft, front.Markdown, document.Path, steps...)
}

// settable offers the keys whose values can be chosen: those with an enum, and the references.
func settable(view checks.View, artifact checks.Artifact) []checks.Input {
	document, ok := checks.Get[*kinds.Document](view, artifact.Path)
	if !ok || document.Fault != nil {
		return nil
	}
	var inputs []checks.Input
	for _, key := range declaredKeys(document.Kind) {
		_, isReference := document.Kind.Reference(key)
		input, value := inputFor(document.Kind, key), document.Get(key).WithWikiLinks()
		input.Default = strings.Join(value.Texts(), ", ")
		if key != "status" && !isManaged(document.Kind, key) && (isReference || len(input.Choices) > 0) {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// isManaged is true of the keys that `move` and `transition` change.
func isManaged(kind *kinds.Declaration, key string) bool {
	return key == kind.IDKey || kind.Status != nil && key == kind.Status.Key
}

func inputFor(kind *kinds.Declaration, key string) checks.Input {
	input := checks.Input{Name: key, Prompt: "What is its " + key + "?"}
	if reference, ok := kind.Reference(key); ok {
		input.Prompt = "Which " + strings.Join(reference.To, " or ") + "? Separate ids with commas."
	}
	if kind.Schema != nil {
		for _, value := range kind.Schema.Choices(key) {
			input.Choices = append(input.Choices, checks.Choice{Value: value})
		}
	}
	return input
}
