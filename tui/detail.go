package tui

import tea "github.com/charmbracelet/bubbletea"

// detail is the right-hand box. One page loads at a time, and the last one stays up until the next is there.
type detail struct {
	subject
	page *page
	busy bool
	top  int
	// focused makes the movement keys scroll it; zoomed gives it the whole screen; raw shows Markdown as written.
	focused, zoomed, raw bool
	rendered             renderCache
}

// blur hands the keys and the room back to the list.
func (d *detail) blur() {
	d.focused = false
	d.zoomed = false
}

// A subject is what a page is drawn for.
type subject struct {
	item  *item
	width int
	asRaw bool
}

func (d *dashboard) wantedSubject() subject {
	return subject{d.current().selected(), d.layout().detail.width - 4, d.detail.raw}
}

func (d *dashboard) loadDetail() tea.Cmd {
	wanted := d.wantedSubject()
	if wanted.item == nil {
		d.detail.subject = wanted
		d.detail.page = nil
	}
	if d.detail.busy || wanted == d.detail.subject || wanted.width < 1 {
		return nil
	}
	d.detail.busy = true
	next := &page{
		subject:   wanted,
		theme:     d.theme,
		keys:      d.keys,
		workspace: d.workspace,
		state:     d.current().built.state,
		cache:     &d.detail.rendered,
	}
	return func() tea.Msg {
		if wanted.item.detail != nil {
			wanted.item.detail(next)
		}
		return event(func(d *dashboard) tea.Cmd {
			d.showPage(next)
			return nil
		})
	}
}

func (d *dashboard) showPage(next *page) {
	if last := d.detail.page; last == nil || last.item.key != next.item.key {
		d.detail.top = 0
	} else if next.write != nil && (last.write == nil || !last.write.plan.Same(next.write.plan)) {
		d.startCooldown()
	}
	d.detail.subject = next.subject
	d.detail.page = next
	d.detail.busy = false
}

// shownWrite is the write whose diff is on the screen for the selected row, or nil.
func (d *dashboard) shownWrite() *write {
	if d.detailIsShown() {
		return d.detail.page.write
	}
	return nil
}

// detailIsShown is false while the page of another row is still up.
func (d *dashboard) detailIsShown() bool {
	selected := d.current().selected()
	return selected != nil && d.detail.page != nil && d.detail.page.item.key == selected.key
}

func (d *dashboard) detailOverflows() bool {
	return d.detail.page != nil && len(d.detail.page.lines) > d.layout().detailRows()
}

func (d *dashboard) toggleRaw() tea.Cmd {
	d.detail.raw = !d.detail.raw
	return nil
}

func (d *dashboard) scrollDetail(by int) {
	if d.detail.page != nil {
		d.detail.top = max(0, min(d.detail.top+by, len(d.detail.page.lines)-d.layout().detailRows()))
	}
}
