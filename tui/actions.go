package tui

import (
	"cmp"
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// A form is an Action on its way to a write. Status changes, settings, moves and the actions of boards all
// go through fillIn: it asks for each input in turn, checks the answer, and ends on the diff.
type form struct {
	source, root string
	action       checks.Action
	// values start as what a proposal suggests.
	values checks.Values
	// question titles the diff.
	question string
}

func formOn(artifact checks.Artifact, action checks.Action, question string) form {
	return form{source: artifact.Source, root: artifact.Root, action: action, question: question}
}

func (f form) job() workspace.Job { return workspace.Act(f.source, f.root, f.action, f.values) }

// with returns a copy, so that going back to an earlier choice finds the form as it was.
func (f form) with(name, value string) form {
	values := checks.Values{}
	maps.Copy(values, f.values)
	values[name] = value
	f.values = values
	return f
}

// fillIn is the event that starts the form.
func (f form) fillIn(d *dashboard) tea.Cmd { return d.askFrom(f, 0) }

func (d *dashboard) askFrom(f form, index int) tea.Cmd {
	if index == len(f.action.Inputs) {
		return d.confirm(f.job(), f.question)
	}
	input := f.action.Inputs[index]
	answer := func(d *dashboard, value string) tea.Cmd {
		state := d.state
		return d.await(func() (event, string) {
			next := func(d *dashboard) tea.Cmd { return d.askFrom(f.with(input.Name, value), index+1) }
			return next, problemWith(state.Result(f.source, f.root), input, value)
		})
	}
	if len(input.Choices) > 0 {
		return d.choose(input, answer)
	}
	return d.ask(prompt{label: labelOf(input), entered: answer}, cmp.Or(f.values[input.Name], input.Default))
}

func labelOf(input checks.Input) string {
	label := cmp.Or(input.Prompt, input.Name)
	if !input.Required {
		label += " (optional)"
	}
	if last, _ := utf8.DecodeLastRuneInString(label); unicode.IsLetter(last) {
		label += ":"
	}
	return label
}

// problemWith is "" for a value that its input accepts. Checking it may read files.
func problemWith(root *checks.Result, input checks.Input, value string) string {
	if root == nil {
		return "The files that this was to change are gone."
	}
	switch err := input.Validate(root.View(), value); {
	case err == nil:
		return ""
	case value == "":
		return "This needs an answer." // the error names a flag
	default:
		return err.Error()
	}
}

// choose lists an input's choices beside the detail that was on the screen.
func (d *dashboard) choose(input checks.Input, chosen func(*dashboard, string) tea.Cmd) tea.Cmd {
	about := d.selectedOrZero()
	items := views.Each(input.Choices, func(choice checks.Choice) item {
		pick := func(d *dashboard) tea.Cmd { return chosen(d, choice.Value) }
		if choice.Confirm {
			pick = askAgain(choice, pick)
		}
		row := item{key: "choice " + choice.Value, file: about.file, detail: about.detail}
		row.Row = screen.Row{Sign: checks.Tag{Text: choice.Value, Tone: checks.Active}, Title: choice.Label}
		if choice.Label != "" {
			row.Sign.Text += ":"
		}
		return row.doing("choose", pick)
	})
	build := func(request) content { return content{items: items} }
	return d.open(&list{title: input.Prompt, wanted: "choice " + input.Default, build: build})
}

func askAgain(choice checks.Choice, pick event) event {
	question := checks.Input{
		Prompt:  "Really " + choice.Label + "?",
		Choices: []checks.Choice{{Value: "no"}, {Value: "yes", Label: choice.Label}},
	}
	return func(d *dashboard) tea.Cmd {
		return d.choose(question, func(d *dashboard, answer string) tea.Cmd {
			if answer == "no" {
				return d.back()
			}
			return pick(d)
		})
	}
}

func ofKind(actions []checks.Action, kind string) []checks.Action {
	return slices.DeleteFunc(slices.Clone(actions), func(action checks.Action) bool { return action.Kind != kind })
}
