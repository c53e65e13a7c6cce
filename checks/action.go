package checks

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// The kinds of action that sources have in common. Each is also a command.
const (
	InitKind       = "init"
	NewKind        = "new"
	SetKind        = "set"
	TransitionKind = "transition"
	MoveKind       = "move"
)

// An Action is something that a person can do, to an artifact or to a root. A command,
// an MCP tool and the dashboard are ways to fill in its inputs; the workspace then makes one Change of it.
type Action struct {
	// Kind is the entry's kind in the ledger, such as "answer".
	Kind string
	// Argument tells actions of one kind apart: the source of an init, the type of a new artifact, or the next status.
	Argument string
	// Verb is what the footer calls the apply key.
	Verb string
	// Title is the summary in the ledger, and what the dashboard says that it did.
	Title string
	// Summary, if set, takes the place of Title once the inputs are known.
	Summary func(values Values) string
	Inputs  []Input
	// TakesKeys is set where values that are no inputs are written as keys of a file.
	TakesKeys bool
	// Dir is the root that the action starts, from the workspace. It is empty for one that needs a root.
	Dir string
	// Into is the absolute directory by which a person picks this action among its like, if that is not its root.
	Into string
	// Bookkeeping actions are nobody's doing, so a plain undo passes over them.
	Bookkeeping bool
	// Unjudged actions check their own result, and may leave it with errors.
	Unjudged bool
	// Plan is the first step, and for most actions the only one. It runs for the
	// preview, and again under the lock on the files as they are then.
	Plan func(draft *Draft, values Values) error
	// Steps follow Plan. Each sees what the earlier ones drafted.
	Steps []Step
}

// Name is the action as a person types it, such as "new thread".
func (a Action) Name() string { return strings.TrimSpace(a.Kind + " " + a.Argument) }

// A Step is one part of an Action.
type Step func(work Work, values Values) error

// Work is what a step can add to the Change. Each addition is validated, and brings the generated files along.
type Work interface {
	// View shows the action's root with all that is drafted so far.
	View() View
	// Now is the time of the write.
	Now() time.Time
	// Draft adds what write drafts in the action's root.
	Draft(write func(draft *Draft) error) error
	// Set, Transition and Move do to any artifact what the commands of those names do.
	Set(ref Ref, values Values) error
	Transition(ref Ref, request Request) error
	Move(ref Ref, to string) error
	// Reconcile applies the source's clean proposals, all or none: those that were on offer before the first step.
	Reconcile() (Reconciliation, error)
	// Errors lists those of the action's root with all that is drafted so far, as the configuration grades them.
	Errors() []Finding
	// Roots returns the same Work at each root of the source.
	Roots() []Work
	// Summarize replaces the summary in the ledger, for an action that knows only now what it did.
	Summarize(summary string)
}

// InitAction writes the first files of a root at dir, with Draft.Create.
func InitAction(name, dir string, write func(draft *Draft) error) Action {
	return Action{
		Kind: InitKind, Argument: name, Verb: "start", Title: "started a " + name, Dir: dir,
		Plan: func(draft *Draft, _ Values) error { return write(draft) },
	}
}

// NewAction makes an artifact of some type from a title, and from more inputs if there are any.
// Its first input is the title and its last the body. A body that is not blank is among the values that write gets,
// for Body to read: it is no key to write.
func NewAction(kind string, write func(draft *Draft, title string, values Values) error, more ...Input) Action {
	title := func(values Values) string { return strings.Join(strings.Fields(values[TitleInput]), " ") }
	inputs := append([]Input{{Name: TitleInput, Prompt: "What is its title?", Required: true}}, more...)
	if !slices.ContainsFunc(more, isBody) {
		const prompt = "Its text, in place of the template"
		inputs = append(inputs, Input{Name: BodyInput, Prompt: prompt, Type: AsText, Check: vetBody})
	}
	return Action{
		Kind: NewKind, Argument: kind, Verb: "create", Title: "new " + kind, TakesKeys: true,
		Summary: func(values Values) string { return fmt.Sprintf("new %s: %s", kind, title(values)) },
		Inputs:  inputs,
		Plan: func(draft *Draft, values Values) error {
			if values.Body() == "" {
				values = values.Without(BodyInput)
			}
			return write(draft, title(values), values.Without(TitleInput))
		},
	}
}

// WithDefaults returns a copy whose inputs start from some values, as for a `new` that fits a selected artifact.
func (a Action) WithDefaults(defaults Values) Action {
	a.Inputs = slices.Clone(a.Inputs)
	for i, input := range a.Inputs {
		if value, given := defaults[input.Name]; given {
			a.Inputs[i].Default = value
		}
	}
	return a
}

// SetAction gives keys of an artifact new values. An empty value removes its key.
func SetAction(ref Ref, inputs ...Input) Action {
	step := func(work Work, values Values) error { return work.Set(ref, values) }
	action := Action{Kind: SetKind, Verb: "set", Inputs: inputs, Steps: []Step{step}}
	if len(inputs) == 1 {
		action.Argument = inputs[0].Name
	}
	return action
}

// StatusAction moves an artifact to another status, if its pre-flight allows.
func StatusAction(ref Ref, move Move) Action {
	step := func(work Work, values Values) error {
		return work.Transition(ref, Request{To: move.To, Values: values})
	}
	return Action{Kind: TransitionKind, Argument: move.To, Verb: "apply", Inputs: move.Inputs, Steps: []Step{step}}
}

// MoveAction gives an artifact a new id or a new place, and takes every reference along.
func MoveAction(ref Ref) Action {
	step := func(work Work, values Values) error { return work.Move(ref, values[ToInput]) }
	to := Input{Name: ToInput, Prompt: "Its new id, or with a / its new path", Required: true}
	return Action{Kind: MoveKind, Verb: "move", Inputs: []Input{to}, Steps: []Step{step}}
}

// ActionsAt lists all that the source offers for one of its roots, without the actions that start one.
func (s *Source) ActionsAt(view View) []Action {
	actions := slices.DeleteFunc(slices.Clone(s.Actions), func(action Action) bool { return action.Dir != "" })
	if s.ActionsIn != nil {
		actions = append(actions, s.ActionsIn(view)...)
	}
	return actions
}

// ActionsOn lists all that the source offers for one of its artifacts: status moves first.
func (s *Source) ActionsOn(view View, artifact Artifact) []Action {
	var actions []Action
	if s.Moves != nil {
		for _, move := range s.Moves(view, artifact) {
			actions = append(actions, StatusAction(artifact.Ref, move))
		}
	}
	if s.Settable != nil {
		for _, input := range s.Settable(view, artifact) {
			actions = append(actions, SetAction(artifact.Ref, input))
		}
	}
	if s.ActionsFor != nil {
		actions = append(actions, s.ActionsFor(view, artifact)...)
	}
	if s.Relocate != nil && !artifact.Incidental {
		actions = append(actions, MoveAction(artifact.Ref))
	}
	return actions
}
