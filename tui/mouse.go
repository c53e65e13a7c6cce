package tui

import tea "github.com/charmbracelet/bubbletea"

// wheelRows is how far one step of the wheel scrolls the detail.
const wheelRows = 3

var wheelSteps = map[tea.MouseButton]int{tea.MouseButtonWheelDown: 1, tea.MouseButtonWheelUp: -1}

func (d *dashboard) handleMouse(mouse tea.MouseMsg) {
	if d.state == nil || d.prompt != nil || d.awaiting || mouse.Action != tea.MouseActionPress {
		return
	}
	if d.form != nil {
		d.form.scroll(d, wheelRows*wheelSteps[mouse.Button])
		return
	}
	d.refusal = ""
	layout, l := d.layout(), d.current()
	wheel, isClick := wheelSteps[mouse.Button], mouse.Button == tea.MouseButtonLeft
	row := l.top + mouse.Y - layout.list.y - 1
	isOnRow := layout.list.holds(mouse.X, mouse.Y) && row >= l.top && row < min(len(l.shown), l.top+layout.listRows())
	switch {
	case layout.detail.holds(mouse.X, mouse.Y):
		d.scrollDetail(wheelRows * wheel)
		d.detail.focused = d.detail.focused || isClick
	case wheel != 0:
		l.move(wheel)
	case isClick && mouse.Y == tabsLine:
		d.clickTab(mouse.X)
	case isClick && isOnRow:
		l.move(row - l.cursor)
		d.detail.focused = false
	}
}
