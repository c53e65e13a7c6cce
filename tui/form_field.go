package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textarea"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
)

// unwrapped is a width at which a textarea breaks no line. The form wraps them as it draws.
const unwrapped = 1 << 12

// A field is one input of a form, with what has been typed or picked.
type field struct {
	input checks.Input
	line  textinput.Model
	area  textarea.Model
	// start is the value until the first edit: the editors would drop its tabs and control characters.
	start    string
	isEdited bool
	// picked is the option that the arrows are on, and "" for none.
	picked string
	// wasLeft is set once the cursor has moved on, from when an empty field is an error.
	wasLeft bool
}

func newField(input checks.Input, given string) *field {
	f := &field{input: input, start: cmp.Or(given, input.Default)}
	switch {
	case f.isChoice():
		f.picked = f.start
		if f.picked == "" && input.Required {
			f.picked = input.Choices[0].Value
		}
		f.start = ""
	case f.isText():
		f.area = textarea.New()
		f.area.MaxHeight, f.area.MaxWidth = 0, 0
		f.area.SetWidth(unwrapped)
		f.area.Cursor.SetMode(cursor.CursorStatic)
		f.area.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
		f.area.KeyMap.InsertNewline = formKeys.newline
		f.area.SetValue(f.start)
		f.area.Focus()
	default:
		f.line = newLine(f.start)
	}
	return f
}

func (f *field) isChoice() bool { return len(f.input.Choices) > 0 }

func (f *field) isText() bool { return !f.isChoice() && f.input.Type == checks.AsText }

func (f *field) isArtifact() bool { return !f.isChoice() && f.input.Type == checks.AsArtifact }

func (f *field) holdsProse() bool { return f.isText() && f.isEdited && f.text() != "" }

func (f *field) choice() checks.Choice {
	for _, choice := range f.input.Choices {
		if choice.Value == f.picked {
			return choice
		}
	}
	return checks.Choice{}
}

func (f *field) text() string {
	switch {
	case !f.isEdited:
		return f.start
	case f.isText():
		return strings.Trim(f.area.Value(), "\n")
	}
	return strings.TrimSpace(f.line.Value())
}

// aroundCaret returns the text before and after the caret.
func (f *field) aroundCaret() (before, after string) {
	if !f.isText() {
		text := []rune(f.line.Value())
		return string(text[:f.line.Position()]), string(text[f.line.Position():])
	}
	text, info := []rune(f.area.Value()), f.area.LineInfo()
	at := info.StartColumn + info.ColumnOffset
	for _, line := range strings.Split(string(text), "\n")[:f.area.Line()] {
		at += len([]rune(line)) + 1
	}
	at = min(at, len(text))
	return string(text[:at]), string(text[at:])
}

// edit hands a key to the field, and reports whether its value may have changed.
func (f *field) edit(key tea.KeyMsg) bool {
	if f.isChoice() {
		return f.choose(key.String())
	}
	wasPicked := f.picked != ""
	if wasPicked && !f.isArtifact() {
		f.adopt() // so that a suggestion can be amended
	}
	f.picked = ""
	before := f.editor()
	if f.isText() {
		key.Runes = []rune(strings.ReplaceAll(string(key.Runes), "\r\n", "\n"))
		f.area, _ = f.area.Update(key)
	} else {
		f.line, _ = f.line.Update(key)
	}
	hasChanged := f.editor() != before
	f.isEdited = f.isEdited || hasChanged
	return hasChanged || wasPicked
}

func (f *field) editor() string {
	if f.isText() {
		return f.area.Value()
	}
	return f.line.Value()
}

// adopt makes the picked option the text of the field.
func (f *field) adopt() {
	if f.picked == "" || f.isChoice() {
		return
	}
	f.line = newLine(f.picked)
	f.isEdited = true
	f.picked = ""
}

// choose moves among the choices: by a step, or to the next one that starts with a letter.
func (f *field) choose(key string) bool {
	options := choiceOptions(f.input)
	switch key {
	case "j", "right", " ":
		f.step(options, f.picked, 1)
		return true
	case "k", "left":
		f.step(options, f.picked, -1)
		return true
	}
	at := indexOfOption(options, f.picked)
	for _, next := range slices.Concat(options[at+1:], options[:at+1]) {
		if strings.HasPrefix(strings.ToLower(next.value), strings.ToLower(key)) {
			f.picked = next.value
			return true
		}
	}
	return false
}

// step picks the option that is some way from the one with a value. A choice goes round; above the first
// of other options is the typed text.
func (f *field) step(options []option, from string, by int) {
	at := indexOfOption(options, from) + by
	switch {
	case f.isChoice():
		f.picked = options[(max(at, -1)+len(options))%len(options)].value
	case at < 0:
		f.picked = ""
	default:
		f.picked = options[min(at, len(options)-1)].value
	}
}
