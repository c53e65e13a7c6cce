package tui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/views/screen"
)

const (
	helpKeysWidth   = 16
	helpColumnWidth = 66
)

// help lists every key, and then those that cannot be used where it was opened.
func (d *dashboard) help() tea.Cmd {
	if d.selectedOrZero().key == "help" {
		return d.back()
	}
	unavailable := d.unavailableKeys()
	draw := func(p *page) {
		p.title = "Keys"
		p.lines = inColumns(keyLines(p), p.width)
		if len(unavailable) > 0 {
			p.gap()
			p.lines = append(p.lines, p.theme.Bold("Not available here"))
		}
		for _, entry := range unavailable {
			p.labelled(checks.Quiet, "  "+entry.key, entry.reason)
		}
	}
	return d.openPage(item{key: "help", follow: (*dashboard).back, detail: draw})
}

type unavailableKey struct {
	key, reason string
}

func (d *dashboard) unavailableKeys() []unavailableKey {
	var found []unavailableKey
	for _, b := range d.bindings {
		if key, reason := d.keys.Key(b.action), b.whyNot(d); key != "" && reason != "" {
			found = append(found, unavailableKey{key, reason})
		}
	}
	return found
}

func keyLines(p *page) []string {
	var lines []string
	for i, binding := range p.keys {
		if i == 0 || p.keys[i-1].Group != binding.Group {
			lines = append(lines, p.theme.Bold(binding.Group))
		}
		keys := screen.Fit(strings.Join(binding.Keys, " "), helpKeysWidth)
		lines = append(lines, "  "+p.theme.Accent(keys)+binding.Help)
	}
	return lines
}

// inColumns puts the second half of some lines beside the first, if there is room.
func inColumns(lines []string, width int) []string {
	if width < 2*helpColumnWidth {
		return lines
	}
	half := (len(lines) + 1) / 2
	for i, right := range lines[half:] {
		lines[i] = screen.Fit(lines[i], helpColumnWidth) + right
	}
	return lines[:half]
}
