package tui

import (
	"math"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/keymap"
)

func (d *dashboard) press(key tea.KeyMsg) tea.Cmd {
	switch {
	case key.Type == tea.KeyCtrlC:
		return tea.Quit
	case d.prompt != nil:
		return d.prompt.press(d, key)
	case key.Paste:
		return nil
	case key.Type == tea.KeyRunes && len(key.Runes) > 1:
		return d.pressSeveral(key.Runes)
	}
	return d.do(d.keys.Lookup(key.String()))
}

// pressSeveral takes characters that arrived together. That may be a paste, so only a held movement key or a filter counts.
func (d *dashboard) pressSeveral(runes []rune) tea.Cmd {
	first := d.keys.Lookup(string(runes[0]))
	switch {
	case d.state == nil:
	case first == keymap.Filter:
		d.do(first)
		return d.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: runes[1:]})
	case (first == keymap.Down || first == keymap.Up) && strings.Trim(string(runes), string(runes[0])) == "":
		for range runes {
			d.do(first)
		}
	}
	return nil
}

func (d *dashboard) do(action keymap.Action) tea.Cmd {
	switch {
	case action == keymap.Quit && len(d.overlays) > 0:
		return d.back()
	case action == keymap.Quit:
		return tea.Quit
	case action == keymap.Suspend:
		return tea.Suspend
	case d.state == nil || action == "":
		return nil
	case d.navigate(action):
		return nil
	}
	d.status = checks.Tag{}
	if handle, ok := map[keymap.Action]event{
		keymap.Follow: (*dashboard).follow, keymap.Back: (*dashboard).back, keymap.Filter: (*dashboard).startFilter,
		keymap.GoTo: (*dashboard).goTo, keymap.Search: (*dashboard).search, keymap.Neighbours: (*dashboard).neighbours,
		keymap.History: (*dashboard).history, keymap.Sort: (*dashboard).sort, keymap.Help: (*dashboard).help,
		keymap.Apply: (*dashboard).apply, keymap.ApplyAll: (*dashboard).applyAll, keymap.Decline: (*dashboard).decline,
		keymap.Mark: (*dashboard).mark, keymap.Status: (*dashboard).changeStatus, keymap.Undo: (*dashboard).undo,
		keymap.Edit: (*dashboard).edit, keymap.Copy: (*dashboard).copyPath,
	}[action]; ok {
		return handle(d)
	}
	if d.headline.trouble == "" {
		d.say(checks.Quiet, "Read everything again.")
	}
	return d.rescan()
}

// navigate handles the actions that only move, and reports whether this was one.
func (d *dashboard) navigate(action keymap.Action) bool {
	const farthest = math.MaxInt / 2
	half := max(1, d.layout().listRows()/2)
	if d.inDetail() {
		half = max(1, d.layout().detailRows()/2)
	}
	by, moves := map[keymap.Action]int{
		keymap.Down: 1, keymap.Up: -1, keymap.PageDown: half, keymap.PageUp: -half, keymap.Bottom: farthest, keymap.Top: -farthest,
	}[action]
	pane := slices.IndexFunc(keymap.Panes, func(title string) bool { return action == keymap.Action(strings.ToLower(title)) })
	switch {
	case moves && d.inDetail():
		d.scrollDetail(by)
	case moves:
		d.current().move(by)
	case action == keymap.List || action == keymap.Detail:
		d.detail.focused, d.detail.zoomed = action == keymap.Detail, d.detail.zoomed && action == keymap.Detail
	case action == keymap.Raw:
		d.detail.raw = !d.detail.raw
	case action == keymap.NextPane:
		d.cyclePane(1)
	case action == keymap.PreviousPane:
		d.cyclePane(len(d.panes) - 1)
	case pane >= 0 && d.panes[pane].isFed(d.state):
		d.showPane(pane)
	case pane >= 0:
		d.say(checks.Attention, "No source here feeds the %s pane.", keymap.Panes[pane])
	default:
		return false
	}
	return true
}

func (d *dashboard) inDetail() bool { return d.detail.focused || d.detail.zoomed || d.current().isPage }

func (d *dashboard) cyclePane(step int) {
	next := (d.active + step) % len(d.panes)
	for !d.panes[next].isFed(d.state) {
		next = (next + step) % len(d.panes)
	}
	d.showPane(next)
}

func (d *dashboard) follow() tea.Cmd {
	if selected := d.current().selected(); selected != nil && selected.follow != nil {
		return selected.follow(d)
	} else if selected != nil {
		d.detail.zoomed = !d.detail.zoomed
	}
	return nil
}

// back leaves one thing at a time, the innermost first.
func (d *dashboard) back() tea.Cmd {
	switch l := d.current(); {
	case d.detail.zoomed || d.detail.focused:
		d.detail.zoomed, d.detail.focused = false, false
	case len(d.overlays) > 0:
		d.overlays = d.overlays[:len(d.overlays)-1]
	case len(l.marks) > 0:
		l.marks = nil
	case l.query != "":
		l.query = ""
	case l == d.graph.list:
		d.walkBack()
	}
	return nil
}

func (d *dashboard) sort() tea.Cmd {
	if l := d.current(); len(l.orders) > 0 {
		l.order = (l.order + 1) % len(l.orders)
	} else {
		d.say(checks.Attention, "This list has only one order.")
	}
	return nil
}

func (d *dashboard) mark() tea.Cmd {
	l := d.current()
	selected := l.selected()
	if selected == nil || l.applyAll == nil {
		d.say(checks.Attention, "Only findings and proposals can be marked.")
		return nil
	}
	if l.marks == nil {
		l.marks = map[string]bool{}
	}
	if l.marks[selected.key] = !l.marks[selected.key]; !l.marks[selected.key] {
		delete(l.marks, selected.key)
	}
	l.move(1)
	return nil
}

func (d *dashboard) point(mouse tea.MouseMsg) {
	if d.state == nil || d.prompt != nil || mouse.Action != tea.MouseActionPress {
		return
	}
	layout, l := d.layout(), d.current()
	wheel := map[tea.MouseButton]int{tea.MouseButtonWheelDown: 1, tea.MouseButtonWheelUp: -1}[mouse.Button]
	switch row := l.top + mouse.Y - layout.list.y - 1; {
	case layout.detail.holds(mouse.X, mouse.Y):
		d.scrollDetail(3 * wheel)
		d.detail.focused = d.detail.focused || mouse.Button == tea.MouseButtonLeft
	case wheel != 0:
		l.move(wheel)
	case mouse.Button != tea.MouseButtonLeft:
	case mouse.Y == tabsLine:
		d.clickTab(mouse.X)
	case layout.list.holds(mouse.X, mouse.Y) && row >= l.top && row < min(len(l.shown), l.top+layout.listRows()):
		l.move(row - l.cursor)
		d.detail.focused = false
	}
}
