package checks

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// The inputs that have a flag of the same name. Any other is given as --set name=value.
const (
	ReasonInput    = "reason"
	TriggerInput   = "trigger"
	SuccessorInput = "successor"
	PRInput        = "pr"
)

// The inputs that a command takes as arguments. Their capitals keep them apart from the keys of a file.
const (
	TitleInput = "TITLE"
	ToInput    = "TO"
	// BodyInput is what follows the H1 of a new artifact. A command takes it as --body.
	BodyInput = "BODY"
)

// InputType says how a value is asked for.
type InputType uint8

// The types of input. One with Choices is a choice, whatever its type.
const (
	AsLine     InputType = iota
	AsText               // any number of lines
	AsArtifact           // the id of an artifact
)

// An Input is a value that a person gives to a move or an action.
type Input struct {
	Name string
	// Prompt asks for it in a few words.
	Prompt   string
	Type     InputType
	Required bool
	// Default is the value that the dashboard starts from.
	Default string
	// Choices, if any, are the only values offered.
	Choices []Choice
	// Of lists the types of artifact that are offered for AsArtifact; without any, all are.
	Of []string
	// Suggest, if set, lists values to offer, given the other inputs so far. Any other value is allowed too.
	Suggest func(view View, values Values) []string
	// Check, if set, says what is wrong with a value that is not empty.
	Check func(view View, value string) error
}

// A Choice is one of the values of an Input.
type Choice struct {
	Value string
	// Label says what the value means, where it does not speak for itself.
	Label string
	// Confirm is set for a choice that ends something, and is asked about twice.
	Confirm bool
}

// Validate says what is wrong with a value, whatever the other inputs hold.
func (i Input) Validate(view View, value string) error {
	switch blank := strings.TrimSpace(value) == ""; {
	case blank && i.Required:
		return fmt.Errorf("%s is needed (%s)", i.Flag(), cmp.Or(i.Prompt, "it has no default"))
	case blank:
		return nil
	case i.Check != nil:
		return i.Check(view, value)
	}
	return nil
}

// Flag is how a command line gives the input.
func (i Input) Flag() string {
	switch i.Name {
	case ReasonInput, TriggerInput, SuccessorInput, PRInput:
		return "--" + i.Name
	case BodyInput:
		return "--body"
	case strings.ToUpper(i.Name):
		return i.Name
	}
	return "--set " + i.Name + "=…"
}

func (i Input) asksAs(other Input) bool {
	return i.Name == other.Name && i.Prompt == other.Prompt && i.Required == other.Required &&
		i.Default == other.Default && slices.Equal(i.Choices, other.Choices)
}

// Values are the inputs that were given, by name.
type Values map[string]string

// Without returns a copy that lacks some names.
func (v Values) Without(names ...string) Values {
	rest := maps.Clone(v)
	maps.DeleteFunc(rest, func(name, _ string) bool { return slices.Contains(names, name) })
	return rest
}
