package tui

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// content is what a list shows of one state.
type content struct {
	items []item
	// count is the number on the tab, and empty says why there are no items and what to do next.
	count int
	empty string
	// name, if set, becomes the title of the list.
	name string
	// subtitle follows the title of the list.
	subtitle string
	// headline, if set, is said in the header.
	headline string
	// anyClean is set when applying all may find something to do.
	anyClean bool
	// announcement is said once, when the content arrives.
	announcement string
}

// A request is all that a build may use, copied so that the loop can go on.
type request struct {
	workspace *workspace.Workspace
	state     *workspace.State
	baseline  workspace.Baseline
	order     int
	query     string
	focus     *checks.Artifact
	// wide asks a tree for columns.
	wide bool
}

// A list is a pane or an overlay.
type list struct {
	title string
	build func(request) content
	// hasSource reports whether any source has something for a pane.
	hasSource func(*workspace.State) bool
	// absent, if set, says why the pane is not there.
	absent string
	// A lazy pane is not built until it has been in sight.
	lazy bool
	// staysOnTop keeps a cursor that is on the first row there, so that graver rows come into sight as they arrive.
	staysOnTop bool
	// orders name what the sort key goes through.
	orders []string
	// applyAll is the job for some items, or for all that are clean, with a title for its summary.
	applyAll func(items []*item, marked bool) (workspace.Job, string)
	// An overlay that searches has its query in place of a filter. One that is a page shows only the detail.
	searches, isPage bool
	// A tree has rows that fold.
	isTree bool

	content
	order int
	query string
	focus *checks.Artifact
	marks map[string]bool
	built request
	busy  bool
	// matched holds the indexes of the items that pass the filter filtered, and shown those that no fold hides.
	// cursor and top index shown.
	matched     []int
	shown       []int
	filtered    string
	filtering   bool
	cursor, top int
	// folds are what a person has folded (true) or opened, by key. Those made under a filter end with it.
	folds, filterFolds map[string]bool
	// wanted is the key to select when the next content arrives.
	wanted string
	// movedTo is the artifact to select once its row arrives, unless a key is pressed first.
	movedTo *checks.Ref
}

// anySource makes the hasSource of a pane that only some sources feed.
func anySource(feeds func(*checks.Source) bool) func(*workspace.State) bool {
	return func(state *workspace.State) bool {
		return slices.ContainsFunc(state.Results, func(result *checks.Result) bool { return feeds(result.Source()) })
	}
}

func (d *dashboard) requestFor(l *list) request {
	wanted := request{
		workspace: d.workspace, state: d.state, baseline: d.options.Baseline, order: l.order, focus: l.focus,
		wide: l.isTree && d.width >= columnsFrom,
	}
	if l.searches {
		wanted.query = l.query
	}
	return wanted
}

// build brings a list up to date. One build runs at a time; Update starts the next if the state has moved on.
func (d *dashboard) build(l *list) tea.Cmd {
	wanted, filter := d.requestFor(l), l.filter()
	if l.busy || sameRequest(l.built, wanted) {
		return nil
	}
	l.busy = true
	return func() tea.Msg {
		built := l.build(wanted)
		shown := matching(built.items, filter)
		return event(func(d *dashboard) tea.Cmd {
			l.busy = false
			if wanted.focus != l.focus { // the walk has gone on, and these rows would misplace the cursor
				return d.build(l)
			}
			asked := l.built
			asked.state = wanted.state
			l.built = wanted
			vanished := l.replace(built, shown, filter)
			if vanished && l == d.current() && sameRequest(asked, wanted) {
				d.startCooldown()
			}
			if built.announcement != "" && d.clock().Sub(d.writes.last) > cooldown {
				d.say(checks.Good, "%s", built.announcement)
			}
			if l != d.current() && slices.Contains(d.panes, l) {
				return d.build(l)
			}
			return nil
		})
	}
}

func sameRequest(a, b request) bool {
	return a.state == b.state && a.order == b.order && a.query == b.query && a.focus == b.focus && a.wide == b.wide
}

// replace keeps the selection on its item, and reports whether that has vanished.
func (l *list) replace(next content, matched []int, filter string) (vanished bool) {
	key := l.wanted
	if selected := l.selected(); selected != nil && key == "" {
		key = selected.key
	}
	wasOnTop := l.staysOnTop && l.cursor <= 1 // below the first heading
	l.content = next
	l.title = cmp.Or(next.name, l.title)
	l.matched = matched
	if filter != l.filtered {
		l.filterFolds = nil
	}
	l.filtered = filter
	l.wanted = ""
	l.unfoldTo(func(row *item) bool { return row.key == key })
	if l.movedTo != nil {
		l.unfoldTo(isRowOf(*l.movedTo))
	}
	l.refold()
	l.dropHiddenMarks()
	at := slices.IndexFunc(l.shown, func(i int) bool { return next.items[i].key == key })
	if at >= 0 {
		l.cursor = at
	}
	if wasOnTop {
		l.cursor = 0
	}
	l.move(0)
	l.selectMoved()
	return key != "" && (at < 0 || wasOnTop && at != l.cursor)
}

func (l *list) at(position int) *item { return &l.items[l.shown[position]] }

func (l *list) selected() *item {
	if l.cursor >= len(l.shown) || l.at(l.cursor).IsLabel() {
		return nil
	}
	return l.at(l.cursor)
}

// move goes some rows down or up, and never rests on a heading that is open.
func (l *list) move(by int) {
	target, step := max(0, min(l.cursor+by, len(l.shown)-1)), 1
	if by < 0 {
		step = -1
	}
	for _, step := range []int{step, -step} {
		for at := target; at >= 0 && at < len(l.shown); at += step {
			if !l.at(at).IsLabel() {
				l.cursor = at
				return
			}
		}
	}
	l.cursor = 0
}

// scrollTo keeps the cursor in sight, with the heading right above it.
func (l *list) scrollTo(rows int) {
	l.revealMoved()
	first := l.cursor
	if first > 0 && first < len(l.shown) && l.at(first-1).Heading {
		first--
	}
	l.top = max(0, min(l.top, first, len(l.shown)-rows), l.cursor-rows+1)
}

// rows returns the items that are shown, without the headings.
func (l *list) rows() []*item {
	var items []*item
	for position := range l.shown {
		if item := l.at(position); !item.Heading {
			items = append(items, item)
		}
	}
	return items
}

func whyNotSort(d *dashboard) string {
	if len(d.current().orders) == 0 {
		return "This list has only one order."
	}
	return ""
}

func (d *dashboard) sort() tea.Cmd {
	l := d.current()
	l.order = (l.order + 1) % len(l.orders)
	return nil
}
