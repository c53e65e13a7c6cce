package tui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/keymap"
	"brainwatch/views/screen"
)

var threadsIndex = slices.Index(keymap.Panes, string(checks.ThreadsPane))

// A tab is what the line of tabs says of a pane. The zero tab is a pane that no source feeds.
type tab struct {
	key, title string
	count      int
	// isPending is set when the count is of things to do, which a dot can stand for.
	isPending bool
}

// tabLabels returns a label for each pane, "" for those that no source feeds.
func (d *dashboard) tabLabels() []string {
	tabs := make([]tab, len(d.panes))
	for i, pane := range d.panes {
		if !pane.hasSource(d.state) {
			continue
		}
		tabs[i] = tab{d.keys.Key(keymap.Pane(i)), keymap.Panes[i], pane.count, pane.count > 0}
		if i == threadsIndex {
			tabs[i].title = pane.title
			tabs[i].isPending = false
		}
	}
	return fitTabs(tabs, d.active, d.width)
}

// fitTabs says as much as fits. Counts turn into dots first. Then titles are cut, the longest first, and at last
// dropped. The active tab keeps its title.
func fitTabs(tabs []tab, active, width int) []string {
	const kept = 4
	tabs = slices.Clone(tabs)
	labels := make([]string, len(tabs))
	fits := func(padding string) bool {
		for i, tab := range tabs {
			labels[i] = tab.label(padding)
		}
		labels[active] = tabs[active].label(" ") // room for the brackets
		return ansi.StringWidth(strings.Join(labels, "")) <= width
	}
	if fits(" ") {
		return labels
	}
	var others []*tab
	for i := range tabs {
		tabs[i].count = 0
		if i != active {
			others = append(others, &tabs[i])
		}
	}
	if fits(" ") {
		return labels
	}
	slices.SortStableFunc(others, func(a, b *tab) int { return len(b.title) - len(a.title) })
	for _, length := range []int{kept, 0} {
		for _, other := range others {
			if fits("") {
				return labels
			}
			other.title = ansi.Truncate(other.title, length, "")
		}
	}
	fits("")
	return labels
}

func (t tab) label(padding string) string {
	text := strings.TrimSpace(t.key + " " + t.title)
	switch {
	case text == "":
		return ""
	case t.count > 0:
		text += " " + strconv.Itoa(t.count)
	case t.isPending:
		text += "•"
	}
	return " " + text + padding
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
