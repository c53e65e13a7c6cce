package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views/screen"
)

// An item is a row with all that keys can do to it.
type item struct {
	screen.Row
	// key stays the same while the row exists, so that the selection can follow it.
	key      string
	artifact *checks.Artifact
	// file is absolute. With line it is what the editor opens.
	file string
	line int
	// detail fills the page. It runs off the loop, and may preview a write, which the apply key then commits.
	detail func(page *page)
	// act, called verb in the footer, is what the apply key does instead; follow is what enter does.
	act, follow event
	verb        string
	finding     *checks.Finding
	offer       *workspace.Offer
}

func heading(title string) item {
	return item{key: "# " + title, Row: screen.Row{Heading: true, Title: title}}
}

// content is what a list shows of one state.
type content struct {
	items []item
	// count is the number on the tab, and empty says why there are no items and what to do next.
	count int
	empty string
	// anyClean is set when applying all may find something to do.
	anyClean bool
	// news is said once, when the content arrives.
	news string
}

// A request is all that a build may use, copied so that the loop can go on.
type request struct {
	workspace *workspace.Workspace
	state     *workspace.State
	baseline  workspace.Baseline
	order     int
	query     string
	focus     *checks.Artifact
}

// A list is a pane or an overlay.
type list struct {
	title string
	build func(request) content
	// isFed reports whether any source has something for a pane.
	isFed func(*workspace.State) bool
	// orders name what the sort key goes through.
	orders []string
	// applyAll is the job for some items, or for all that are clean, with a title for its summary.
	applyAll func(items []*item, marked bool) (workspace.Job, string)
	// An overlay that searches has its query in place of a filter. One that is a page shows only the detail.
	searches, isPage bool

	content
	order int
	query string
	focus *checks.Artifact
	marks map[string]bool
	built request
	busy  bool
	// shown holds the indexes of the items that pass the filter filtered; cursor and top index it.
	shown       []int
	filtered    string
	filtering   bool
	cursor, top int
	// wanted is the key to select when the next content arrives.
	wanted string
}

func (d *dashboard) requestFor(l *list) request {
	wanted := request{workspace: d.workspace, state: d.state, baseline: d.options.Baseline, order: l.order, focus: l.focus}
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
			asked := l.built
			asked.state = wanted.state
			l.busy, l.built = false, wanted
			if vanished := l.replace(built, shown, filter); vanished && l == d.current() && sameRequest(asked, wanted) {
				d.rest()
			}
			if built.news != "" && d.clock().Sub(d.writes.last) > restTime {
				d.say(checks.Good, "%s", built.news)
			}
			if l != d.current() && slices.Contains(d.panes, l) {
				return d.build(l)
			}
			return nil
		})
	}
}

func sameRequest(a, b request) bool {
	return a.state == b.state && a.order == b.order && a.query == b.query && a.focus == b.focus
}

func (l *list) filter() string {
	if l.searches {
		return ""
	}
	return l.query
}

// refilter matches off the loop, so that typing stays quick in a list of any length.
func (d *dashboard) refilter(l *list) tea.Cmd {
	filter, items, built := l.filter(), l.items, l.built
	if l.filtering || l.busy || filter == l.filtered {
		return nil
	}
	l.filtering = true
	return func() tea.Msg {
		shown := matching(items, filter)
		return event(func(*dashboard) tea.Cmd {
			if l.filtering = false; sameRequest(l.built, built) {
				if l.replace(l.content, shown, filter); filter != "" {
					l.cursor = 0
					l.move(0)
				}
			}
			return nil
		})
	}
}

// matching returns the items that match a filter, under their headings. Those that hold it whole hide the looser matches.
func matching(items []item, filter string) []int {
	var shown []int
	if filter == "" {
		for i := range items {
			shown = append(shown, i)
		}
		return shown
	}
	texts, under, above := make([]string, len(items)), make([]int, len(items)), -1
	var matches []int
	words := strings.Fields(strings.ToLower(filter))
	for i := range items {
		if under[i] = above; items[i].Heading {
			above = i
			continue
		}
		if texts[i] = items[i].text(); above >= 0 {
			texts[i] += " " + strings.ToLower(items[above].Title)
		}
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(texts[i], word) }) {
			matches = append(matches, i)
		}
	}
	if len(matches) == 0 {
		for _, match := range fuzzy.FindNoSort(strings.Join(words, ""), texts) {
			matches = append(matches, match.Index)
		}
	}
	for n, i := range matches {
		if under[i] >= 0 && (n == 0 || under[matches[n-1]] != under[i]) {
			shown = append(shown, under[i])
		}
		shown = append(shown, i)
	}
	return shown
}

func (i *item) text() string {
	text := i.Sign.Text + " " + i.Title
	for _, tag := range i.Tags {
		text += " " + tag.Text
	}
	if i.artifact != nil {
		text += " " + i.artifact.ID
	}
	return strings.ToLower(text)
}

// replace keeps the selection on its item, and reports whether that has vanished.
func (l *list) replace(next content, shown []int, filter string) (vanished bool) {
	key := l.wanted
	if selected := l.selected(); selected != nil && key == "" {
		key = selected.key
	}
	l.content, l.shown, l.filtered, l.wanted = next, shown, filter, ""
	l.keepMarksInSight()
	at := slices.IndexFunc(shown, func(i int) bool { return next.items[i].key == key })
	if at >= 0 {
		l.cursor = at
	}
	l.move(0)
	return at < 0 && key != ""
}

// keepMarksInSight drops the marks of rows that are gone or filtered out, so that no key acts on what cannot be seen.
func (l *list) keepMarksInSight() {
	marked := l.rows(true)
	l.marks = map[string]bool{}
	for _, item := range marked {
		l.marks[item.key] = true
	}
}

func (l *list) at(position int) *item { return &l.items[l.shown[position]] }

func (l *list) selected() *item {
	if l.cursor >= len(l.shown) || l.at(l.cursor).Heading {
		return nil
	}
	return l.at(l.cursor)
}

// move goes some rows down or up, and never rests on a heading.
func (l *list) move(by int) {
	target, step := max(0, min(l.cursor+by, len(l.shown)-1)), 1
	if by < 0 {
		step = -1
	}
	for _, step := range []int{step, -step} {
		for at := target; at >= 0 && at < len(l.shown); at += step {
			if !l.at(at).Heading {
				l.cursor = at
				return
			}
		}
	}
	l.cursor = 0
}

// scrollTo keeps the cursor in sight, with the heading right above it.
func (l *list) scrollTo(rows int) {
	first := l.cursor
	if first > 0 && first < len(l.shown) && l.at(first-1).Heading {
		first--
	}
	l.top = max(0, min(l.top, first, len(l.shown)-rows), l.cursor-rows+1)
}

// rows returns the items that are shown, or only the marked ones among them.
func (l *list) rows(onlyMarked bool) []*item {
	var items []*item
	if onlyMarked && len(l.marks) == 0 {
		return nil
	}
	for position := range l.shown {
		if item := l.at(position); !item.Heading && (!onlyMarked || l.marks[item.key]) {
			items = append(items, item)
		}
	}
	return items
}
