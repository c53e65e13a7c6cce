package keymap

import (
	"fmt"
	"strings"
)

// Default returns the default keys of the first release.
//
// Deprecated: the dashboard declares each key with its handler, and tui.LoadSettings returns them all.
func Default() Map {
	var bindings Map
	group := ""
	bind := func(action Action, keys, help string) {
		bindings = append(bindings, Binding{group, action, strings.Fields(keys), help})
	}
	group = "Change"
	bind(Apply, "a", "apply what the detail shows, or the marked rows")
	bind(ApplyAll, "A", "apply all that is clean, after a summary")
	bind(Decline, "d", "decline a proposal until its evidence changes")
	bind(Mark, "space", "mark the row, to apply or decline several")
	bind(Status, "t", "change the status, maturity or assignee")
	bind(Undo, "u", "undo this dashboard's last write")
	bind(Edit, "e", "open $VISUAL or $EDITOR at the line")
	group = "Find"
	bind(Filter, "/", "filter the list")
	bind(GoTo, "ctrl+p", "go to any artifact")
	bind(Search, "ctrl+f", "search bodies")
	bind(Neighbours, "n", "show the neighbours in the graph")
	bind(History, "H", "what changed lately, on disk and in the ledger")
	bind(Sort, "s", "sort or group the list")
	group = "Move"
	bind(Down, "j down", "down")
	bind(Up, "k up", "up")
	bind(Top, "g home", "to the top")
	bind(Bottom, "G end", "to the bottom")
	bind(PageDown, "ctrl+d pgdown", "half a page down")
	bind(PageUp, "ctrl+u pgup", "half a page up")
	bind(List, "h left", "move in the list")
	bind(Detail, "l right", "scroll the detail")
	bind(Follow, "enter", "follow an edge, choose, or read at full size")
	bind(Back, "esc", "back")
	group = "Panes"
	bind(NextPane, "tab", "the next pane")
	bind(PreviousPane, "shift+tab", "the previous pane")
	for i, title := range Panes {
		if title != "Tasks" { // a later release added it
			bind(Pane(i), fmt.Sprint(PaneNumber(i)), title)
		}
	}
	group = "Other"
	bind(Raw, "v", "show Markdown as it is written")
	bind(Copy, "y", "copy the path")
	bind(Rescan, "r", "read everything again")
	bind(Help, "?", "this help")
	bind(Suspend, "ctrl+z", "suspend")
	bind(Quit, "q", "quit; ctrl+c always does")
	return bindings
}
