package tui

import (
	"cmp"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
)

// formKeys cannot be rebound: in a form, every other key is text.
var formKeys = struct {
	enter, write, cancel, next, previous, down, up, newline, pageDown, pageUp, yes key.Binding
}{
	enter:    key.NewBinding(key.WithKeys("enter")),
	write:    key.NewBinding(key.WithKeys("ctrl+s")),
	cancel:   key.NewBinding(key.WithKeys("esc")),
	next:     key.NewBinding(key.WithKeys("tab")),
	previous: key.NewBinding(key.WithKeys("shift+tab")),
	down:     key.NewBinding(key.WithKeys("down", "ctrl+n")),
	up:       key.NewBinding(key.WithKeys("up", "ctrl+p")),
	newline:  key.NewBinding(key.WithKeys("ctrl+j", "alt+enter")),
	pageDown: key.NewBinding(key.WithKeys("pgdown")),
	pageUp:   key.NewBinding(key.WithKeys("pgup")),
	yes:      key.NewBinding(key.WithKeys("y")),
}

func (f *filling) press(d *dashboard, pressed tea.KeyMsg) tea.Cmd {
	d.refusal, d.status = "", checks.Tag{}
	if f.doubt != "" {
		f.doubt = ""
		if key.Matches(pressed, formKeys.yes) {
			return f.sure(d)
		}
		return nil
	}
	switch {
	case pressed.Type == tea.KeyRunes && !pressed.Alt: // typed text may spell the name of a key
		f.edit(pressed)
	case key.Matches(pressed, formKeys.cancel):
		return f.cancel(d)
	case key.Matches(pressed, formKeys.write), key.Matches(pressed, formKeys.enter) && f.isOnLast():
		return f.submit(d)
	case key.Matches(pressed, formKeys.enter, formKeys.next):
		f.leave(1)
	case key.Matches(pressed, formKeys.previous):
		f.leave(-1)
	case key.Matches(pressed, formKeys.down):
		f.arrow(pressed, 1)
	case key.Matches(pressed, formKeys.up):
		f.arrow(pressed, -1)
	case key.Matches(pressed, formKeys.pageDown):
		f.scroll(d, d.formLayout().detailRows()/2)
	case key.Matches(pressed, formKeys.pageUp):
		f.scroll(d, -d.formLayout().detailRows()/2)
	default:
		f.edit(pressed)
	}
	return nil
}

func (f *filling) isOnLast() bool { return f.focus >= len(f.fields)-1 }

func (f *filling) edit(pressed tea.KeyMsg) {
	if len(f.fields) > 0 && f.fields[f.focus].edit(pressed) {
		f.noteEdit()
	}
}

func (f *filling) noteEdit() {
	f.edits++
	f.failure = nil
}

// leave moves to another field, round the end. What was picked in this one becomes its text.
func (f *filling) leave(by int) {
	if len(f.fields) == 0 {
		return
	}
	field := f.fields[f.focus]
	if field.isArtifact() && field.isEdited && f.verdict != nil && f.verdict.edits == f.edits {
		field.picked = f.answer(f.focus).value
	}
	field.adopt()
	field.wasLeft = true
	f.focus = (f.focus + by + len(f.fields)) % len(f.fields)
}

// arrow moves among a field's options or lines, and where it has none, among the fields.
func (f *filling) arrow(pressed tea.KeyMsg, by int) {
	if len(f.fields) == 0 {
		return
	}
	field, answer := f.fields[f.focus], f.answer(f.focus)
	from := field.picked
	if field.isArtifact() {
		from = cmp.Or(from, answer.value)
	}
	hasOption := len(answer.options) > 0 && (by > 0 || indexOfOption(answer.options, from) >= 0)
	switch {
	case field.isChoice():
		field.step(choiceOptions(field.input), from, by)
		f.noteEdit()
	case hasOption:
		field.step(answer.options, from, by)
		f.noteEdit()
	case field.isText() && field.area.Line()+by >= 0 && field.area.Line()+by < field.area.LineCount():
		f.edit(pressed)
	case f.focus+by >= 0 && f.focus+by < len(f.fields):
		f.leave(by)
	}
}

// answer is what the last check made of a field.
func (f *filling) answer(index int) answer {
	if f.verdict == nil {
		return answer{}
	}
	return f.verdict.answers[index]
}

func (f *filling) scroll(d *dashboard, by int) {
	f.diff.Height = d.formLayout().detailRows()
	f.diff.SetYOffset(f.diff.YOffset + by)
}
