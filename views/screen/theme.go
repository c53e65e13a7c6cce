// Package screen draws the parts of the dashboard: data in, lines of a given width out.
// Every text that it is given is cleaned before it is styled.
package screen

import (
	"io"
	"maps"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"brainwatch/checks"
	"brainwatch/views"
)

// A Palette maps the roles accent, good, active, warning, error, quiet and selection to a colour:
// 0 to 255, or #rrggbb.
type Palette map[string]string

// Palettes are the themes by name. The terminal's own colours suit both light and dark, so nothing
// needs to ask which it is.
var Palettes = map[string]Palette{
	"terminal": {"accent": "4", "good": "2", "active": "6", "warning": "3", "error": "1", "quiet": "", "selection": ""},
	"dark": {
		"accent": "75", "good": "78", "active": "80", "warning": "214", "error": "203",
		"quiet": "245", "selection": "237",
	},
	"light": {
		"accent": "26", "good": "28", "active": "30", "warning": "130", "error": "160",
		"quiet": "242", "selection": "254",
	},
}

// A Theme is a palette made ready for one terminal.
type Theme struct {
	palette  Palette
	profile  termenv.Profile
	tones    map[checks.Tone]lipgloss.Style
	accent   lipgloss.Style
	selected lipgloss.Style
}

// NewTheme prepares the styles. With the ASCII profile, as under NO_COLOR, no escape is written at all.
func NewTheme(palette Palette, profile termenv.Profile) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(profile)
	renderer.SetHasDarkBackground(true)
	plain := renderer.NewStyle()
	coloured := func(role string) lipgloss.Style { return plain.Foreground(lipgloss.Color(palette[role])) }
	selection := palette["selection"]
	return &Theme{
		palette:  maps.Clone(palette),
		profile:  profile,
		accent:   coloured("accent").Bold(true),
		selected: plain.Background(lipgloss.Color(selection)).Reverse(selection == "").Bold(true),
		tones: map[checks.Tone]lipgloss.Style{
			checks.Plain:     plain,
			checks.Quiet:     coloured("quiet").Faint(palette["quiet"] == ""),
			checks.Good:      coloured("good"),
			checks.Active:    coloured("active"),
			checks.Attention: coloured("warning"),
			checks.Bad:       coloured("error"),
		},
	}
}

// Paint colours one line by what it means.
func (t *Theme) Paint(tone checks.Tone, text string) string {
	if text == "" {
		return ""
	}
	return t.tones[tone].Render(views.Clean(text))
}

// Accent marks a title or a key.
func (t *Theme) Accent(text string) string { return t.accent.Render(views.Clean(text)) }

// Bold stresses a line.
func (t *Theme) Bold(text string) string {
	return t.tones[checks.Plain].Bold(true).Render(views.Clean(text))
}

// SeverityMark is a sign with its tone, so that colour is never the only signal.
func SeverityMark(severity checks.Severity) checks.Tag {
	switch severity {
	case checks.Error:
		return checks.Tag{Text: "✖", Tone: checks.Bad}
	case checks.Warning:
		return checks.Tag{Text: "▲", Tone: checks.Attention}
	}
	return checks.Tag{Text: "○", Tone: checks.Active}
}
