package tui

import "slices"

// An onward is where the cursor goes once the apply or the decline key has dealt with a row. It is worked out when
// the key is pressed, since the list may show the write's result before the write reports back.
type onward struct {
	pane *list
	to   string
}

// isOpen reports whether a row still waits for the apply or the decline key.
func (i *item) isOpen() bool {
	if i.offer != nil {
		return i.offer.Declined == nil
	}
	return i.finding != nil || i.verb != ""
}

// planOnward picks the first open row below the cursor, or else the nearest above. Marked rows are being dealt with.
func (d *dashboard) planOnward() {
	l := d.current()
	if d.inOverlay() || l.selected() == nil {
		return
	}
	d.writes.onward = onward{}
	if len(l.marks) > 0 && !l.marks[l.selected().key] && l.selected().isOpen() {
		return
	}
	for _, step := range []int{1, -1} {
		for at := l.cursor + step; at >= 0 && at < len(l.shown); at += step {
			if row := l.at(at); row.isOpen() && !l.marks[row.key] {
				d.writes.onward = onward{l, row.key}
				return
			}
		}
	}
}

// dropIdleOnward forgets the planned step once the key that planned it can no longer lead to a write.
func (d *dashboard) dropIdleOnward() {
	if !d.writes.busy && !d.awaiting && !d.inOverlay() && d.prompt == nil && d.form == nil {
		d.writes.onward = onward{}
	}
}

func (d *dashboard) goOnward() {
	next := d.writes.onward
	l := next.pane
	if l == nil {
		return
	}
	at := slices.IndexFunc(l.shown, func(i int) bool { return l.items[i].key == next.to })
	if at >= 0 {
		l.cursor = at
		d.startCooldown() // a key that was pressed twice must not apply the next row unseen
	}
}
