package vault

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/vault"
)

// A recipe is what `new` asks for one type, and the sections that it writes.
type recipe struct {
	inputs   []checks.Input
	sections []string
}

func edgeInput(kind, prompt string, to vault.Type) checks.Input {
	return checks.Input{Name: kind, Prompt: prompt, Type: checks.AsArtifact, Of: []string{string(to)}}
}

func required(input checks.Input) checks.Input {
	input.Required = true
	return input
}

func recipeOf(of vault.Type) recipe {
	arc := edgeInput("arc", "the arc that it is part of", vault.Arc)
	scopes := edgeInput("scopes", "the scopes that it is about", vault.Scope)
	inquiry := required(edgeInput("inquiry", "the inquiry that it belongs to", vault.Inquiry))
	grouped := func(first ...checks.Input) []checks.Input { return append(first, arc, scopes) }
	switch of {
	case vault.Problem:
		return recipe{grouped(), []string{"What is wrong", "Who it affects", "Constraints", "What solved looks like"}}
	case vault.Design:
		frames := edgeInput("frames", "the problem that it answers", vault.Problem)
		return recipe{grouped(frames), []string{"Approach", "Alternatives", "Risks", "Open questions"}}
	case vault.Decision:
		design := required(edgeInput("derived_from", "the design that it follows from", vault.Design))
		return recipe{grouped(design), []string{"Decision", "Reasons", "Consequences", "When to revisit"}}
	case vault.Arc:
		return recipe{[]checks.Input{scopes}, []string{"Goal", "Done when", "Left out"}}
	case vault.Scope:
		return recipe{nil, []string{"What belongs here", "What does not"}}
	case vault.Inquiry:
		participants := checks.Input{Name: "participants", Prompt: "who explores it, with commas between"}
		return recipe{grouped(participants), []string{"Question", "Background", "When exploring ends"}}
	case vault.Exploration:
		return recipe{grouped(inquiry), []string{"Answer", "Evidence", "Doubts"}}
	case vault.Synthesis:
		return recipe{grouped(inquiry), []string{"Where the explorations agree", "Where they differ", "Conclusion"}}
	case vault.Discussion:
		return recipe{grouped(), []string{"Topic", "Points made", "Open questions"}}
	case vault.SessionNote:
		return recipe{grouped(), []string{"What was done", "What was learnt", "Next steps"}}
	}
	return recipe{grouped(), []string{"Claim", "Evidence", "What would disprove it"}}
}

func actions() []checks.Action {
	all := []checks.Action{checks.InitAction(Name, "vault", start), dreamAction()}
	for _, of := range vault.Types {
		if _, ok := specs[of]; ok {
			all = append(all, newAction(of))
		}
	}
	return all
}

func newAction(of vault.Type) checks.Action {
	inputs := recipeOf(of).inputs
	write := func(change *checks.Draft, title string, values checks.Values) error {
		return create(change, of, title, withoutBlanks(values, inputs))
	}
	return checks.NewAction(string(of), write, inputs...)
}

// withoutBlanks drops the fields of a form that were left empty.
func withoutBlanks(values checks.Values, inputs []checks.Input) checks.Values {
	for _, input := range inputs {
		if strings.TrimSpace(values[input.Name]) == "" {
			values = values.Without(input.Name)
		}
	}
	return values
}

// actionsFor offers what usually comes next after an artifact, linked to it and in the same arc and scopes.
func actionsFor(view checks.View, artifact checks.Artifact) []checks.Action {
	document, ok := checks.Get[*vault.Document](view, artifact.Path)
	if !ok || document.Fault != nil {
		return nil
	}
	preset := checks.Values{}
	for _, kind := range []string{"arc", "scopes", "inquiry"} {
		preset[kind] = strings.Join(namesOf(targets(view, document, kind)), ", ")
	}
	link, types := followers(view, document)
	if link != "" {
		preset[link] = document.Name()
	}
	var offered []checks.Action
	for _, of := range types {
		offered = append(offered, newAction(of).WithDefaults(preset))
	}
	return offered
}

// followers lists the types that are made from an artifact, likeliest first, and the edge by which they name it.
func followers(view checks.View, document *vault.Document) (link string, types []vault.Type) {
	switch document.Type {
	case vault.Problem:
		return "frames", []vault.Type{vault.Design, vault.Inquiry}
	case vault.Design:
		return "derived_from", []vault.Type{vault.Decision, vault.Inquiry}
	case vault.Arc:
		return "arc", []vault.Type{vault.Problem, vault.Inquiry, vault.Discussion}
	case vault.Scope:
		return "scopes", []vault.Type{vault.Arc, vault.Problem}
	case vault.Inquiry:
		return "inquiry", contributions(view, document)
	case vault.Exploration:
		if inquiries := targets(view, document, "inquiry"); len(inquiries) == 1 {
			return "", contributions(view, inquiries[0])
		}
	case vault.Synthesis:
		return "", []vault.Type{vault.Design}
	case vault.Decision, vault.Discussion, vault.SessionNote, vault.Claim:
		return "", []vault.Type{vault.Problem}
	}
	return "", nil
}

// contributions are what an inquiry can still take, with what its status calls for first.
func contributions(view checks.View, inquiry *vault.Document) []vault.Type {
	if len(only(sources(view, inquiry, "inquiry"), vault.Synthesis)) > 0 {
		return []vault.Type{vault.Exploration}
	}
	types := []vault.Type{vault.Exploration, vault.Synthesis}
	if !is(inquiry, open) {
		slices.Reverse(types)
	}
	return types
}
