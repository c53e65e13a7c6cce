package workspace

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
)

// Assignable is what one command takes as KEY=VALUE, for completion.
type Assignable struct {
	state  *State
	view   checks.View
	inputs []checks.Input
	// others are keys that no input asks for, and fields those that the artifact has.
	others []string
	fields []front.Value
}

// AssignableInNew is what `new KIND` takes, in any root that offers it.
func (s *State) AssignableInNew(kind string) Assignable {
	for _, offer := range s.RootActions() {
		if offer.Action.Kind == checks.NewKind && offer.Action.Argument == kind {
			result := s.Result(offer.Source, offer.Root)
			a := Assignable{state: s, view: result.View(), inputs: offer.Action.Inputs}
			if offer.Action.TakesKeys {
				a.others = result.Source().KnownKeys
			}
			return a
		}
	}
	return Assignable{}
}

// AssignableInMove is what the move of an artifact to a status asks for.
func (s *State) AssignableInMove(artifact checks.Artifact, status string) Assignable {
	return s.assignableOn(artifact, func(action checks.Action) bool {
		return action.Kind == checks.TransitionKind && strings.EqualFold(action.Argument, status)
	})
}

// AssignableInSet is what `set` can change in an artifact.
func (s *State) AssignableInSet(artifact checks.Artifact) Assignable {
	result := s.Result(artifact.Source, artifact.Root)
	if result == nil || result.Source().Set == nil || artifact.Sealed {
		return Assignable{}
	}
	a := s.assignableOn(artifact, func(action checks.Action) bool { return action.Kind == checks.SetKind })
	a.inputs = append(a.inputs, s.AssignableInNew(artifact.Type).inputs...)
	a.others = result.Source().KnownKeys
	a.fields, _ = s.fields(artifact) // a file that cannot be read offers none
	isArgument := func(input checks.Input) bool {
		isField := func(field front.Value) bool { return field.Key == input.Name }
		return len(input.Of) > 0 && !slices.Contains(a.others, input.Name) && !slices.ContainsFunc(a.fields, isField)
	}
	a.inputs = slices.DeleteFunc(a.inputs, isArgument)
	return a
}

func (s *State) assignableOn(artifact checks.Artifact, wanted func(checks.Action) bool) Assignable {
	a := Assignable{state: s}
	for _, action := range s.ActionsOn(artifact) {
		if wanted(action) {
			a.view = s.Result(artifact.Source, artifact.Root).View()
			a.inputs = append(a.inputs, action.Inputs...)
		}
	}
	return a
}

// Keys lists the keys, those of the inputs first and with their prompts.
func (a Assignable) Keys() []checks.Choice {
	var keys []checks.Choice
	add := func(key, label string) {
		isListed := slices.ContainsFunc(keys, func(choice checks.Choice) bool { return choice.Value == key })
		if !isListed && !strings.EqualFold(key, "status") {
			keys = append(keys, checks.Choice{Value: key, Label: label})
		}
	}
	for _, input := range a.inputs {
		if strings.HasPrefix(input.Flag(), "--set ") {
			add(input.Name, input.Prompt)
		}
	}
	for _, field := range a.fields {
		add(field.Key, "")
	}
	for _, key := range a.others {
		add(key, "")
	}
	return keys
}

// Values lists what a key may be given, beside the values so far. With a RemoveSign, that is the entries it has.
func (a Assignable) Values(signed string, given checks.Values) []checks.Choice {
	key, sign := checks.CutSign(signed)
	if sign == checks.RemoveSign {
		return a.entries(key)
	}
	i := slices.IndexFunc(a.inputs, func(input checks.Input) bool { return input.Name == key })
	if i < 0 {
		return nil
	}
	input := a.inputs[i]
	choices := slices.Clone(input.Choices)
	if input.Suggest != nil {
		for _, value := range input.Suggest(a.view, given) {
			choices = append(choices, checks.Choice{Value: value})
		}
	}
	if input.Type != checks.AsArtifact || len(input.Choices) > 0 {
		return choices
	}
	for _, artifact := range a.state.Artifacts() {
		if !artifact.Incidental && (len(input.Of) == 0 || slices.Contains(input.Of, artifact.Type)) {
			choices = append(choices, checks.Choice{Value: artifact.ID, Label: artifact.Title})
		}
	}
	return choices
}

func (a Assignable) entries(key string) []checks.Choice {
	var choices []checks.Choice
	for _, field := range a.fields {
		if field.Key != key {
			continue
		}
		for _, entry := range field.WithWikiLinks().List() {
			if entry.Kind == front.Map {
				entry = entry.Get("uri")
			}
			choices = append(choices, checks.Choice{Value: entry.Text})
		}
	}
	return choices
}
