package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks/workspace"
)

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
		d.detail.subject, d.detail.page = wanted, nil
	}
	if d.detail.busy || wanted == d.detail.subject || wanted.width < 1 {
		return nil
	}
	d.detail.busy = true
	next := &page{theme: d.theme, keys: d.keys, workspace: d.workspace, state: d.current().built.state, subject: wanted, cache: &d.detail.rendered}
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
		d.rest()
	}
	d.detail.subject, d.detail.page, d.detail.busy = next.subject, next, false
}

// shownWrite is the write whose diff is on the screen for the selected row, or nil.
func (d *dashboard) shownWrite() *write {
	if selected := d.current().selected(); selected != nil && d.detail.page != nil && d.detail.page.item.key == selected.key {
		return d.detail.page.write
	}
	return nil
}

func (d *dashboard) scrollDetail(by int) {
	if d.detail.page != nil {
		d.detail.top = max(0, min(d.detail.top+by, len(d.detail.page.lines)-d.layout().detailRows()))
	}
}

// A write is a job with the plan that a person has seen.
type write struct {
	job  workspace.Job
	plan workspace.Plan
	verb string
}
