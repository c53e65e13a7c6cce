package tui

import (
	"fmt"

	"brainwatch/keymap"
	"brainwatch/views/screen"
)

// footer shows the keys that work here and now, the likeliest first.
func (d *dashboard) footer() string {
	if d.prompt != nil {
		hints := []screen.Hint{{Key: "enter", Verb: "accept"}, {Key: "esc", Verb: "cancel"}}
		if d.prompt.typed != nil {
			hints = append(hints, screen.Hint{Key: "↑↓", Verb: "move"})
		}
		return d.theme.Footer(hints, nil, d.width)
	}
	var hints []screen.Hint
	offer := func(when bool, action keymap.Action, verb string) {
		if when {
			hints = append(hints, screen.Hint{Key: d.keys.Key(action), Verb: verb})
		}
	}
	l, isOverlay := d.current(), len(d.overlays) > 0
	selected := l.selected()
	if selected == nil {
		selected = &item{}
	}
	overflows := d.detail.page != nil && len(d.detail.page.lines) > d.layout().detailRows()
	verb := d.applyVerb(selected)
	offer(verb != "", keymap.Apply, verb)
	offer(selected.offer != nil && selected.offer.Declined == nil, keymap.Decline, "decline")
	offer(selected.follow != nil && !isOverlay, keymap.Follow, "walk")
	offer(selected.follow != nil && isOverlay && verb == "", keymap.Follow, "go")
	offer(isOverlay || d.inDetail() || l.query != "" || len(l.marks) > 0 || l == d.graph.list && len(d.graph.trail) > 0, keymap.Back, "back")
	offer(overflows && d.inDetail(), keymap.Down, "scroll")
	offer(len(d.writes.done) > 0 && !isOverlay, keymap.Undo, "undo")
	offer(l.anyClean && d.headline.hazard == "", keymap.ApplyAll, "all")
	offer(selected.finding == nil && d.canMove(selected), keymap.Status, "status")
	offer(selected.file != "", keymap.Edit, "edit")
	offer(overflows && selected.follow == nil && !d.inDetail(), keymap.Follow, "read")
	offer(overflows && selected.follow != nil && !d.inDetail(), keymap.Detail, "scroll")
	offer((selected.artifact != nil || selected.finding != nil) && !isOverlay && l != d.graph.list, keymap.Neighbours, "neighbours")
	offer(len(l.items) > 1, keymap.Filter, "filter")
	offer(l.applyAll != nil && selected.key != "", keymap.Mark, "mark")
	offer(len(l.orders) > 0, keymap.Sort, "sort")
	offer(!isOverlay, keymap.GoTo, "go to")
	offer(!isOverlay, keymap.History, "history")
	most := hints
	hints = nil
	offer(true, keymap.Help, "help")
	offer(!isOverlay, keymap.Quit, "quit")
	return d.theme.Footer(most, hints, d.width)
}

func (d *dashboard) applyVerb(selected *item) string {
	switch marked := len(d.current().marks); {
	case marked > 0:
		return fmt.Sprintf("apply %d marked", marked)
	case selected.act != nil:
		return selected.verb
	case d.shownWrite() != nil:
		return d.shownWrite().verb
	}
	return ""
}

// canMove goes by the artifact alone, since View may not ask the workspace.
func (d *dashboard) canMove(selected *item) bool {
	return selected.artifact != nil && selected.artifact.Status != "" && len(d.overlays) == 0
}
