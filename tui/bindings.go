package tui

import (
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/keymap"
)

// A binding is all there is to know of a key. Pressing it, the footer, the help screen and
// docs/keys.md all go by this one value.
type binding struct {
	action keymap.Action
	// keys are the default ones, with spaces between them.
	keys string
	help string
	run  event
	// unavailable says why the key cannot be used now, or "" if it can. View calls it, so it reads no file.
	// A key without it can always be used.
	unavailable func(*dashboard) string
	// hint is the key's entry in the footer while it is available. A key without it has none.
	hint func(*dashboard) hint

	// guarded keys do nothing just after the screen has changed under them.
	guarded bool
	// keepsStatus leaves the last message up, so that a person can look around and still read it.
	keepsStatus bool
	// whileLoading keys work before there is anything to show.
	whileLoading bool
	// yields gives a default key up to a configuration that uses it. Set it on each new binding, so that
	// a configuration which worked goes on working.
	yields bool
}

// A group is a section of the help.
type group struct {
	title    string
	bindings []binding
}

func groups() []group {
	return []group{
		{"Change", changeBindings()},
		{"Find", findBindings()},
		{"Move", movementBindings()},
		{"Panes", paneBindings()},
		{"Other", otherBindings()},
	}
}

func changeBindings() []binding {
	return []binding{{
		action: keymap.Apply, keys: "a", help: "apply what the detail shows, or the marked rows",
		run: (*dashboard).apply, unavailable: whyNotApply, hint: applyHint, guarded: true,
	}, {
		action: keymap.ApplyAll, keys: "A", help: "apply all that is clean, after a summary",
		run: (*dashboard).applyAll, unavailable: whyNotApplyAll, hint: always("all", common),
	}, {
		action: keymap.Decline, keys: "d", help: "decline a proposal until its evidence changes",
		run: (*dashboard).decline, unavailable: whyNotDecline, hint: declineHint, guarded: true,
	}, {
		action: keymap.Mark, keys: "space", help: "mark the row, to apply or decline several",
		run: (*dashboard).mark, unavailable: whyNotMark, hint: always("mark", rare),
	}, {
		action: keymap.Create, keys: "c", help: "create what fits the row, then edit it",
		run: (*dashboard).create, hint: inPanes("create", common), yields: true,
	}, {
		action: keymap.Palette, keys: ":", help: "list every action that applies here",
		run: (*dashboard).palette, hint: inPanes("actions", pinned), yields: true,
	}, {
		action: keymap.Status, keys: "t", help: "change the status, maturity or assignee, or finish the task",
		run: (*dashboard).changeStatus, unavailable: whyNotStatus, hint: statusHint,
	}, {
		action: keymap.Move, keys: "m", help: "move or rename, with every reference",
		run: (*dashboard).move, unavailable: whyNotMove, hint: moveHint, yields: true,
	}, {
		action: keymap.Undo, keys: "u", help: "undo this dashboard's last write",
		run: (*dashboard).undo, unavailable: whyNotUndo, hint: inPanes("undo", primary),
	}, {
		action: keymap.Edit, keys: "e", help: "open $VISUAL or $EDITOR at the line",
		run: (*dashboard).edit, unavailable: whyNotEdit, hint: always("edit", common),
	}}
}

func findBindings() []binding {
	return []binding{{
		action: keymap.Filter, keys: "/", help: "filter the list",
		run: (*dashboard).startFilter, unavailable: needsList, hint: filterHint,
	}, {
		action: keymap.GoTo, keys: "ctrl+p", help: "go to any artifact",
		run: (*dashboard).goTo, hint: inPanes("go to", rare),
	}, {
		action: keymap.Search, keys: "ctrl+f", help: "search bodies",
		run: (*dashboard).search,
	}, {
		action: keymap.Neighbours, keys: "n", help: "show the neighbours in the graph",
		run: (*dashboard).neighbours, unavailable: needsArtifact, hint: neighboursHint,
	}, {
		action: keymap.History, keys: "H", help: "what changed lately, on disk and in the ledger",
		run: (*dashboard).history, hint: inPanes("history", rare),
	}, {
		action: keymap.Commits, keys: "L", help: "the artifact's commits, with the status at each",
		run: (*dashboard).commits, unavailable: needsArtifact, hint: commitsHint, yields: true,
	}, {
		action: keymap.Sort, keys: "s", help: "sort or group the list",
		run: (*dashboard).sort, unavailable: whyNotSort, hint: always("sort", occasional),
	}}
}

func movementBindings() []binding {
	return []binding{{
		action: keymap.Down, keys: "j down", help: "down",
		run: byRows(1), hint: scrollHint, keepsStatus: true,
	}, {
		action: keymap.Up, keys: "k up", help: "up",
		run: byRows(-1), keepsStatus: true,
	}, {
		action: keymap.Top, keys: "g home", help: "to the top",
		run: byRows(-allRows), keepsStatus: true,
	}, {
		action: keymap.Bottom, keys: "G end", help: "to the bottom",
		run: byRows(allRows), keepsStatus: true,
	}, {
		action: keymap.PageDown, keys: "ctrl+d pgdown", help: "half a page down",
		run: byHalfPages(1), keepsStatus: true,
	}, {
		action: keymap.PageUp, keys: "ctrl+u pgup", help: "half a page up",
		run: byHalfPages(-1), keepsStatus: true,
	}, {
		action: keymap.List, keys: "h left", help: "move in the list",
		run: (*dashboard).focusList, keepsStatus: true,
	}, {
		action: keymap.Detail, keys: "l right", help: "scroll the detail",
		run: (*dashboard).focusDetail, hint: detailHint, keepsStatus: true,
	}, {
		action: keymap.Fold, keys: "z", help: "fold or unfold in the tree, as left and right do",
		run: (*dashboard).toggleFold, unavailable: whyNotFold, hint: foldHint, keepsStatus: true, yields: true,
	}, {
		action: keymap.FoldAll, keys: "Z", help: "unfold the whole tree, or fold it",
		run: (*dashboard).toggleAllFolds, unavailable: whyNotFold, keepsStatus: true, yields: true,
	}, {
		action: keymap.Follow, keys: "enter", help: "follow an edge, choose, or read at full size",
		run: (*dashboard).follow, unavailable: needsRow, hint: followHint,
	}, {
		action: keymap.Back, keys: "esc", help: "back",
		run: (*dashboard).back, hint: backHint,
	}}
}

func paneBindings() []binding {
	bindings := []binding{{
		action: keymap.NextPane, keys: "tab", help: "the next pane",
		run: byPanes(1), keepsStatus: true,
	}, {
		action: keymap.PreviousPane, keys: "shift+tab", help: "the previous pane",
		run: byPanes(-1), keepsStatus: true,
	}}
	for i, title := range keymap.Panes {
		bindings = append(bindings, binding{
			action: keymap.Pane(i), keys: strconv.Itoa(keymap.PaneNumber(i)), help: title,
			run: toPane(i), unavailable: needsSource(i), keepsStatus: true,
			yields: i == tasksIndex || i == changesIndex,
		})
	}
	return bindings
}

func otherBindings() []binding {
	return []binding{{
		action: keymap.Raw, keys: "v", help: "show Markdown as it is written",
		run: (*dashboard).toggleRaw, keepsStatus: true,
	}, {
		action: keymap.Copy, keys: "y", help: "copy the path",
		run: (*dashboard).copyPath, unavailable: needsFile,
	}, {
		action: keymap.Rescan, keys: "r", help: "read everything again",
		run: (*dashboard).rescanAndSay,
	}, {
		action: keymap.Help, keys: "?", help: "this help",
		run: (*dashboard).help, hint: always("help", pinned),
	}, {
		action: keymap.Suspend, keys: "ctrl+z", help: "suspend",
		run: func(*dashboard) tea.Cmd { return tea.Suspend }, keepsStatus: true, whileLoading: true,
	}, {
		action: keymap.Quit, keys: "q", help: "quit; ctrl+c always does",
		run: (*dashboard).quit, hint: inPanes("quit", pinned), keepsStatus: true, whileLoading: true,
	}}
}

// allBindings lists the bindings in the order of the help.
func allBindings() []binding {
	var all []binding
	for _, group := range groups() {
		all = append(all, group.bindings...)
	}
	return all
}

// defaultKeys is the keymap that holds without a configuration.
func defaultKeys() keymap.Map {
	var keys keymap.Map
	for _, group := range groups() {
		for _, b := range group.bindings {
			keys = append(keys, keymap.Binding{
				Group: group.title, Action: b.action, Keys: strings.Fields(b.keys), Help: b.help,
			})
		}
	}
	return keys
}

// name is what the palette calls the binding.
func (b binding) name() string {
	for i, title := range keymap.Panes {
		if b.action == keymap.Pane(i) {
			return "pane " + title
		}
	}
	return strings.ReplaceAll(string(b.action), "_", " ")
}

// whyNot is "" while the key can be used.
func (b binding) whyNot(d *dashboard) string {
	if b.unavailable == nil {
		return ""
	}
	return b.unavailable(d)
}
