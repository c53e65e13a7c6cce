package tui

import (
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/views"
	"brainwatch/views/screen"
)

// A prompt takes a line of text in the status line, so that what it is about stays in sight.
type prompt struct {
	label string
	input textinput.Model
	// typed follows each key, for a filter or a search; the arrows then move in the list.
	typed func(text string)
	// entered may await a check of the text. The prompt then stays open until that has passed.
	entered   func(d *dashboard, text string) tea.Cmd
	cancelled func(d *dashboard)
}

func newLine(text string) textinput.Model {
	line := textinput.New()
	line.Cursor.SetMode(cursor.CursorStatic)
	line.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	line.SetValue(views.Clean(text))
	line.Focus()
	return line
}

func (d *dashboard) ask(p prompt, text string) tea.Cmd {
	p.input = newLine(text)
	d.prompt = &p
	return nil
}

func (p *prompt) press(d *dashboard, key tea.KeyMsg) tea.Cmd {
	d.refusal = ""
	switch {
	case key.Type == tea.KeyEsc:
		d.prompt = nil
		if p.cancelled != nil {
			p.cancelled(d)
		}
	case key.Type == tea.KeyEnter:
		d.prompt = nil
		command := p.entered(d, p.text())
		if d.awaiting {
			d.prompt = p
		}
		return command
	case p.typed != nil && listSteps[key.Type] != 0:
		d.current().move(listSteps[key.Type])
	default:
		p.input, _ = p.input.Update(key)
		if p.typed != nil {
			p.typed(p.text())
		}
	}
	return nil
}

var listSteps = map[tea.KeyType]int{tea.KeyDown: 1, tea.KeyCtrlN: 1, tea.KeyUp: -1, tea.KeyCtrlP: -1}

func (p *prompt) text() string { return strings.TrimSpace(p.input.Value()) }

// view draws its own caret, which must show without colour too.
func (p *prompt) view(theme *screen.Theme, width int) string {
	text := []rune(p.input.Value())
	label := screen.Tail(p.label, width*2/3)
	before := screen.Tail(views.Clean(string(text[:p.input.Position()])), max(1, width-len([]rune(label))-4))
	after := views.Clean(string(text[p.input.Position():]))
	return " " + theme.Accent(label) + " " + before + theme.Accent("▏") + after
}

func (p *prompt) hints() []screen.Hint {
	hints := []screen.Hint{{Key: "enter", Verb: "accept"}, {Key: "esc", Verb: "cancel"}}
	if p.typed != nil {
		hints = append(hints, screen.Hint{Key: "↑↓", Verb: "move"})
	}
	return hints
}
