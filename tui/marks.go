package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

func whyNotMark(d *dashboard) string {
	if d.current().applyAll == nil {
		return "Only findings and proposals can be marked."
	}
	return needsRow(d)
}

func (d *dashboard) mark() tea.Cmd {
	l := d.current()
	if l.marks == nil {
		l.marks = map[string]bool{}
	}
	if key := l.selected().key; l.marks[key] {
		delete(l.marks, key)
	} else {
		l.marks[key] = true
	}
	l.move(1)
	return nil
}

// marked returns the marked items among those that are shown.
func (l *list) marked() []*item {
	if len(l.marks) == 0 {
		return nil
	}
	return slices.DeleteFunc(l.rows(), func(row *item) bool { return !l.marks[row.key] })
}

// dropHiddenMarks unmarks the rows that are gone or filtered out, so that no key acts on what cannot be seen.
func (l *list) dropHiddenMarks() {
	marked := l.marked()
	l.marks = map[string]bool{}
	for _, item := range marked {
		l.marks[item.key] = true
	}
}
