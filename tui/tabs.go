package tui

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/keymap"
	"brainwatch/views/screen"
)

// A tabStyle is how much a tab says. The longest that fits is used.
type tabStyle int

const (
	withCounts tabStyle = iota
	withDots
	abbreviated
	clipped
	numbersOnly
)

// tabLabels returns a label for each pane, "" for those that no source feeds.
func (d *dashboard) tabLabels() []string {
	labels := make([]string, len(d.panes))
	for _, style := range []tabStyle{withCounts, withDots, abbreviated, clipped, numbersOnly} {
		for i, pane := range d.panes {
			title := " " + keymap.Panes[i]
			isTight := (style == abbreviated || style == clipped) && i != d.active
			if isTight {
				title = " " + abbreviate(keymap.Panes[i], style)
			}
			switch {
			case style == numbersOnly && i != d.active:
				title = ""
			case pane.count > 0 && style == withCounts:
				title += " " + strconv.Itoa(pane.count)
			case pane.count > 0 && pane.title != string(checks.ThreadsPane):
				title += "•"
			}
			if pane.hasSource(d.state) {
				labels[i] = " " + strings.TrimSpace(d.keys.Key(keymap.Pane(i))+title) + " "
			}
			if isTight {
				labels[i] = strings.TrimSuffix(labels[i], " ")
			}
		}
		if ansi.StringWidth(strings.Join(labels, "")) <= d.width {
			break
		}
	}
	return labels
}

// abbreviate shortens a long title, and for clipped any.
func abbreviate(title string, style tabStyle) string {
	const longest, kept = 7, 4
	if len(title) <= kept || len(title) <= longest && style != clipped {
		return title
	}
	return title[:kept]
}

func (d *dashboard) tabs() string {
	line := ""
	for i, label := range d.tabLabels() {
		if i == d.active {
			line += d.theme.Accent("[" + strings.TrimSpace(label) + "]")
		} else {
			line += d.theme.Paint(checks.Quiet, label)
		}
	}
	return screen.Fit(line, d.width)
}

func (d *dashboard) clickTab(x int) {
	for i, label := range d.tabLabels() {
		x -= ansi.StringWidth(label)
		if x < 0 {
			d.showPane(i)
			return
		}
	}
}
