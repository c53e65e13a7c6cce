package tui

// A tree is a flat list in which each item knows its parent and how many items follow under it. The filter picks
// list.matched from the items, off the loop. Folds pick list.shown from those, on the loop, in one pass.

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
)

// A branch is an item's place in a tree.
type branch struct {
	// above is the index of the parent plus one, so that the zero value has none.
	above        int
	descendants  int
	startsFolded bool
}

// linkBranches puts each item under the last heading, and under the last item that is less deep.
func linkBranches(items []item) {
	var open []int
	for i := range items {
		row := &items[i]
		for len(open) > 0 && !items[open[len(open)-1]].holds(row) {
			open = open[:len(open)-1]
		}
		for _, ancestor := range open {
			items[ancestor].descendants++
			row.above = ancestor + 1
		}
		open = append(open, i)
	}
	for i := range items {
		if row := &items[i]; row.detail == nil && row.descendants > 0 {
			row.detail = func(p *page) { p.outline(row, items[i+1:i+1+row.descendants]) }
		}
	}
}

func (i *item) holds(next *item) bool { return !next.Heading && (i.Heading || i.Depth < next.Depth) }

// outline is the detail of a row that has no text of its own.
func (p *page) outline(parent *item, under []item) {
	const most = 100
	p.title = parent.Title
	for i := range min(len(under), most) {
		p.say(checks.Plain, "%*s%s", 2*(under[i].Depth-under[0].Depth), "", under[i].Title)
	}
	if len(under) > most {
		p.say(checks.Quiet, "and %d more", len(under)-most)
	}
}

// isFolded is false under a filter, which must show what it finds, until the row is folded there.
func (l *list) isFolded(row *item) bool {
	if l.filtered != "" {
		return l.filterFolds[row.key]
	}
	if folded, chosen := l.folds[row.key]; chosen {
		return folded
	}
	return row.startsFolded
}

func (l *list) setFolded(row *item, folded bool) {
	folds := &l.folds
	if l.filtered != "" {
		folds = &l.filterFolds
	}
	if *folds == nil {
		*folds = map[string]bool{}
	}
	(*folds)[row.key] = folded
}

// refold works out which rows are shown. It leaves the cursor to its caller.
func (l *list) refold() {
	if !l.isTree {
		l.shown = l.matched
		return
	}
	l.shown = make([]int, 0, len(l.matched))
	for at := 0; at < len(l.matched); at++ {
		index := l.matched[at]
		l.shown = append(l.shown, index)
		row := &l.items[index]
		if row.descendants == 0 {
			continue
		}
		row.Hidden = 0
		if l.isFolded(row) {
			rest := l.matched[at+1:]
			row.Hidden, _ = slices.BinarySearch(rest[:min(len(rest), row.descendants)], index+row.descendants+1)
			at += row.Hidden
		}
	}
}

// find returns the index of the first item that is wanted, or -1.
func (l *list) find(wanted func(*item) bool) int {
	for i := range l.items {
		if wanted(&l.items[i]) {
			return i
		}
	}
	return -1
}

func isRowOf(ref checks.Ref) func(*item) bool {
	return func(row *item) bool { return row.artifact != nil && row.artifact.Ref == ref }
}

// unfoldTo opens all that the wanted item is under.
func (l *list) unfoldTo(wanted func(*item) bool) {
	if !l.isTree {
		return
	}
	for at := l.find(wanted); at >= 0 && l.items[at].above > 0; {
		at = l.items[at].above - 1
		if l.isFolded(&l.items[at]) {
			l.setFolded(&l.items[at], false)
		}
	}
}

// reveal selects an artifact's row, now or once it arrives, whatever fold or filter hides it.
func (l *list) reveal(ref checks.Ref) {
	l.movedTo = &ref
	if _, passes := slices.BinarySearch(l.matched, l.find(isRowOf(ref))); !passes {
		l.query = ""
	}
	l.replace(l.content, l.matched, l.filtered)
}

// revealMoved is for a row that came, folded or filtered out, before the result of the write that made it.
func (l *list) revealMoved() {
	if l.isTree && l.movedTo != nil && l.find(isRowOf(*l.movedTo)) >= 0 {
		l.reveal(*l.movedTo)
	}
}

// incidental returns the artifacts that only a tree lists, such as a thread's notes.
func (l *list) incidental() []*checks.Artifact {
	var found []*checks.Artifact
	for i := range l.items {
		if artifact := l.items[i].artifact; l.isTree && artifact != nil && artifact.Incidental {
			found = append(found, artifact)
		}
	}
	return found
}

// refoldAt puts the cursor on an item, or on the folded row that hides it.
func (l *list) refoldAt(index int) {
	l.refold()
	at, isShown := slices.BinarySearch(l.shown, index)
	if !isShown {
		at--
	}
	l.cursor = at
	l.move(0)
}

// isOpen reports whether the selected row has rows in sight under it.
func (l *list) isOpen() bool {
	return l.cursor+1 < len(l.shown) && l.at(l.cursor+1).above == l.shown[l.cursor]+1
}

// fold closes the selected row if it is open, and else the one that it is under.
func (l *list) fold() {
	index := l.shown[l.cursor]
	if !l.isOpen() {
		index = l.items[index].above - 1
	}
	if index >= 0 {
		l.setFolded(&l.items[index], true)
		l.refoldAt(index)
	}
}

// foldOrClimb goes to the parent of a row that is not open. A heading can be selected only once it is folded.
func (l *list) foldOrClimb() {
	parent := l.selected().above - 1
	if l.isOpen() || parent < 0 || l.items[parent].Heading {
		l.fold()
		return
	}
	l.cursor, _ = slices.BinarySearch(l.shown, parent)
}

func whyNotFold(d *dashboard) string {
	if !d.current().isTree {
		return "This list does not fold."
	}
	return needsRow(d)
}

func foldHint(d *dashboard) hint {
	if d.current().selected().Hidden > 0 {
		return hint{"unfold", primary}
	}
	return hint{"fold", occasional}
}

func (d *dashboard) toggleFold() tea.Cmd {
	l := d.current()
	if selected := l.selected(); selected.Hidden > 0 {
		l.setFolded(selected, false)
		l.refoldAt(l.shown[l.cursor])
	} else {
		l.fold()
	}
	return nil
}

// toggleAllFolds opens everything if anything is folded, and else leaves only the headings.
func (d *dashboard) toggleAllFolds() tea.Cmd {
	l := d.current()
	allOpen := len(l.shown) == len(l.matched)
	for _, index := range l.matched {
		if row := &l.items[index]; row.descendants > 0 {
			l.setFolded(row, allOpen)
		}
	}
	l.refoldAt(l.shown[l.cursor])
	return nil
}
