package tui

import (
	"cmp"
	"math"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/keymap"
)

// allRows is farther than any list or page is long.
const allRows = math.MaxInt / 2

func byRows(rows int) event {
	return func(d *dashboard) tea.Cmd {
		if d.inDetail() {
			d.scrollDetail(rows)
		} else {
			d.current().move(rows)
		}
		return nil
	}
}

func byHalfPages(halves int) event {
	return func(d *dashboard) tea.Cmd {
		rows := d.layout().listRows()
		if d.inDetail() {
			rows = d.layout().detailRows()
		}
		return byRows(halves * max(1, rows/2))(d)
	}
}

func scrollHint(d *dashboard) hint {
	return hintIf(d.detailOverflows() && d.inDetail(), "scroll", primary)
}

func (d *dashboard) inDetail() bool { return d.detail.focused || d.detail.zoomed || d.current().isPage }

func (d *dashboard) inOverlay() bool { return len(d.overlays) > 0 }

// focusList, once the list has the keys, folds as the left arrow does in any tree.
func (d *dashboard) focusList() tea.Cmd {
	if !d.inDetail() && whyNotFold(d) == "" {
		d.current().foldOrClimb()
	}
	d.detail.blur()
	return nil
}

// focusDetail first opens a row that is folded.
func (d *dashboard) focusDetail() tea.Cmd {
	if !d.inDetail() && d.selectedOrZero().Hidden > 0 {
		return d.toggleFold()
	}
	d.detail.focused = true
	return nil
}

// detailHint is for a row on which enter does something other than show the detail at full size.
func detailHint(d *dashboard) hint {
	return hintIf(d.detailOverflows() && !d.inDetail() && d.selectedOrZero().follow != nil, "scroll", primary)
}

// byPanes goes to the next or the previous pane that has a source.
func byPanes(step int) event {
	return func(d *dashboard) tea.Cmd {
		for next := d.active; ; {
			next = (next + step + len(d.panes)) % len(d.panes)
			if d.panes[next].hasSource(d.state) {
				d.showPane(next)
				return nil
			}
		}
	}
}

func toPane(index int) event {
	return func(d *dashboard) tea.Cmd {
		d.showPane(index)
		return nil
	}
}

func needsSource(pane int) func(*dashboard) string {
	return func(d *dashboard) string {
		if d.panes[pane].hasSource(d.state) {
			return ""
		}
		return cmp.Or(d.panes[pane].absent, "No source here feeds the "+keymap.Panes[pane]+" pane.")
	}
}

func (d *dashboard) follow() tea.Cmd {
	if selected := d.current().selected(); selected.follow != nil {
		return selected.follow(d)
	}
	if selected := d.current().selected(); selected.descendants > 0 && selected.file == "" && !d.inDetail() {
		return d.toggleFold()
	}
	d.detail.zoomed = !d.detail.zoomed
	return nil
}

func followHint(d *dashboard) hint {
	switch {
	case d.current().selected().follow == nil:
		return hintIf(d.detailOverflows() && !d.inDetail(), "read", primary)
	case d.inOverlay():
		return hintIf(!d.current().isPage && whyNotApply(d) != "", "go", primary)
	}
	return hint{"walk", primary}
}

// back leaves one thing at a time, the innermost first.
func (d *dashboard) back() tea.Cmd {
	switch l := d.current(); {
	case d.detail.zoomed || d.detail.focused:
		d.detail.blur()
	case d.inOverlay():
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

func backHint(d *dashboard) hint {
	l := d.current()
	isWalking := l == d.graph.list && len(d.graph.trail) > 0
	return hintIf(d.inOverlay() || d.inDetail() || l.query != "" || len(l.marks) > 0 || isWalking, "back", primary)
}

func (d *dashboard) quit() tea.Cmd {
	if d.inOverlay() {
		return d.back()
	}
	return tea.Quit
}
