package tui

import (
	"maps"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// A prompt takes a line of text in the status line, so that what it is about stays in sight.
type prompt struct {
	label    string
	input    textinput.Model
	required bool
	// typed follows each key, for a filter or a search; the arrows then move in the list.
	typed     func(text string)
	entered   func(d *dashboard, text string) tea.Cmd
	cancelled func(d *dashboard)
}

func (d *dashboard) ask(p prompt, text string) tea.Cmd {
	p.input = textinput.New()
	p.input.Cursor.SetMode(cursor.CursorStatic)
	p.input.KeyMap.Paste.SetEnabled(false) // it would run a clipboard program
	p.input.SetValue(views.Clean(text))
	p.input.Focus()
	d.prompt = &p
	return nil
}

func (p *prompt) press(d *dashboard, key tea.KeyMsg) tea.Cmd {
	by := map[tea.KeyType]int{tea.KeyDown: 1, tea.KeyCtrlN: 1, tea.KeyUp: -1, tea.KeyCtrlP: -1}[key.Type]
	switch text := strings.TrimSpace(p.input.Value()); {
	case key.Type == tea.KeyEsc:
		if d.prompt = nil; p.cancelled != nil {
			p.cancelled(d)
		}
	case key.Type == tea.KeyEnter && (text != "" || !p.required):
		d.prompt = nil
		return p.entered(d, text)
	case by != 0 && p.typed != nil:
		d.current().move(by)
	default:
		if p.input, _ = p.input.Update(key); p.typed != nil {
			p.typed(strings.TrimSpace(p.input.Value()))
		}
	}
	return nil
}

// view draws its own caret, which must show without colour too.
func (p *prompt) view(theme *screen.Theme, width int) string {
	text := []rune(p.input.Value())
	label := screen.Tail(p.label, width*2/3)
	before := screen.Tail(views.Clean(string(text[:p.input.Position()])), max(1, width-len([]rune(label))-4))
	return " " + theme.Accent(label) + " " + before + theme.Accent("▏") + views.Clean(string(text[p.input.Position():]))
}

func (p *prompt) hints() []screen.Hint {
	hints := []screen.Hint{{Key: "enter", Verb: "accept"}, {Key: "esc", Verb: "cancel"}}
	if p.typed != nil {
		hints = append(hints, screen.Hint{Key: "↑↓", Verb: "move"})
	}
	return hints
}

// gather asks for each input in turn, and hands over the values.
func (d *dashboard) gather(inputs []checks.Input, values checks.Values, done func(*dashboard, checks.Values) tea.Cmd) tea.Cmd {
	if len(inputs) == 0 {
		return done(d, values)
	}
	input := inputs[0]
	next := func(d *dashboard, value string) tea.Cmd {
		given := checks.Values{}
		maps.Copy(given, values)
		given[input.Name] = value
		return d.gather(inputs[1:], given, done)
	}
	if len(input.Choices) > 0 {
		return d.choose(input, next)
	}
	label, text := input.Prompt, input.Default
	if !input.Required {
		label += " (optional)"
	}
	if values[input.Name] != "" {
		text = values[input.Name]
	}
	return d.ask(prompt{label: label, required: input.Required, entered: next}, text)
}

// choose lists an input's choices beside the detail that was on the screen.
func (d *dashboard) choose(input checks.Input, chosen func(*dashboard, string) tea.Cmd) tea.Cmd {
	about := d.current().selected()
	var items []item
	for _, choice := range input.Choices {
		pick := func(d *dashboard) tea.Cmd { return chosen(d, choice.Value) }
		if choice.Confirm {
			pick = func(d *dashboard) tea.Cmd {
				sure := checks.Input{Prompt: "Really " + choice.Label + "?", Choices: []checks.Choice{{Value: "no"}, {Value: "yes", Label: choice.Label}}}
				return d.choose(sure, func(d *dashboard, answer string) tea.Cmd {
					if answer == "no" {
						return d.back()
					}
					return chosen(d, choice.Value)
				})
			}
		}
		row := screen.Row{Sign: checks.Tag{Text: choice.Value, Tone: checks.Active}, Title: choice.Label}
		if choice.Label != "" {
			row.Sign.Text += ":"
		}
		items = append(items, item{Row: row, key: "choice " + choice.Value, file: about.file, detail: about.detail, act: pick, follow: pick, verb: "choose"})
	}
	return d.open(&list{title: input.Prompt, wanted: "choice " + input.Default, build: func(request) content { return content{items: items} }})
}
