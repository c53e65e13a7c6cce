package checks

import (
	"maps"
	"slices"
)

// Try is Foresee for errors alone.
//
// Deprecated: use Foresee, since the configuration may make any finding an error.
func (e *Engine) Try(event Event) (before, after []Finding) {
	before, after = e.Foresee(event)
	milder := func(finding Finding) bool { return finding.Severity != Error }
	return slices.DeleteFunc(before, milder), slices.DeleteFunc(after, milder)
}

// A Starter is what `init` ran.
//
// Deprecated: use InitAction.
type Starter struct {
	// Name is the argument of `init`.
	Name string
	// Dir is the new root, from the workspace.
	Dir string
	// Write drafts the first files with Draft.Create.
	Write func(draft *Draft) error
}

// A Template is what `new` ran.
//
// Deprecated: use NewAction.
type Template struct {
	// Kind is the argument of `new`.
	Kind string
	// Inputs are asked for beside the title.
	Inputs []Input
	// Write drafts the artifact.
	Write func(draft *Draft, title string, values Values) error
}

// WithReleasedFields fills in a source's Starter and Templates from its Actions, for programs that read them.
func WithReleasedFields(source *Source) *Source {
	for _, action := range source.Actions {
		switch {
		case action.Plan == nil:
		case action.Kind == InitKind && source.Starter == nil:
			write := func(draft *Draft) error { return action.Plan(draft, nil) }
			source.Starter = &Starter{Name: action.Argument, Dir: action.Dir, Write: write}
		case action.Kind == NewKind:
			source.Templates = append(source.Templates, templateOf(action))
		}
	}
	return source
}

func templateOf(action Action) Template {
	write := func(draft *Draft, title string, given Values) error {
		values := Values{TitleInput: title}
		maps.Copy(values, given)
		return action.Plan(draft, values)
	}
	inputs := slices.DeleteFunc(slices.Clone(action.Inputs[1:]), isBody)
	return Template{Kind: action.Argument, Inputs: inputs, Write: write}
}
