package tui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"
)

func filterHint(d *dashboard) hint { return hintIf(len(d.current().items) > 1, "filter", occasional) }

func (d *dashboard) startFilter() tea.Cmd {
	l := d.current()
	d.detail.blur()
	return d.ask(prompt{
		label: "Filter:", typed: func(text string) { l.query = text },
		entered:   func(*dashboard, string) tea.Cmd { return nil },
		cancelled: func(*dashboard) { l.query = "" },
	}, l.query)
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
			l.filtering = false
			if !sameRequest(l.built, built) {
				return nil
			}
			l.replace(l.content, shown, filter)
			if filter != "" {
				l.selectFirstMatch()
			}
			return nil
		})
	}
}

// selectFirstMatch passes over the rows that are shown only because a match is under them.
func (l *list) selectFirstMatch() {
	wanted := parseFilter(l.filtered)
	l.cursor = 0
	for l.cursor+1 < len(l.shown) {
		row := l.at(l.cursor)
		isMatch := !row.Heading && wanted.admits(row) && wanted.isIn(row.text())
		if isMatch || l.at(l.cursor+1).above != l.shown[l.cursor]+1 {
			break
		}
		l.cursor++
	}
	l.move(0)
}

// matching returns the items that match a filter, with all that they are under. Words may also be in what an item
// is under. Items that hold the words whole hide the looser matches.
func matching(items []item, filter string) []int {
	if filter == "" {
		all := make([]int, len(items))
		for i := range all {
			all[i] = i
		}
		return all
	}
	wanted, parents := parseFilter(filter), parentsOf(items)
	trails, candidates := make([]string, len(items)), make([]string, len(items))
	var matches []int
	for i := range items {
		row := &items[i]
		inherited := ""
		if parents[i] >= 0 {
			inherited = trails[parents[i]]
		}
		if row.Heading || row.descendants > 0 {
			trails[i] = inherited + " " + row.names()
		}
		if row.Heading || !wanted.admits(row) {
			continue
		}
		candidates[i] = row.text() + inherited
		if wanted.isIn(candidates[i]) {
			matches = append(matches, i)
		}
	}
	if len(matches) == 0 {
		for _, match := range fuzzy.FindNoSort(strings.Join(wanted.words, ""), candidates) {
			matches = append(matches, match.Index)
		}
	}
	return withAncestors(matches, parents)
}

// parentsOf gives the index of what each item is under, or -1. Outside a tree, that is its heading.
func parentsOf(items []item) []int {
	parents, heading := make([]int, len(items)), -1
	for i := range items {
		switch {
		case items[i].Heading:
			parents[i] = -1
			heading = i
		case items[i].above > 0:
			parents[i] = items[i].above - 1
		default:
			parents[i] = heading
		}
	}
	return parents
}

func withAncestors(matches, parents []int) []int {
	kept := make([]bool, len(parents))
	for _, match := range matches {
		for i := match; i >= 0 && !kept[i]; i = parents[i] {
			kept[i] = true
		}
	}
	var rows []int
	for i := range kept {
		if kept[i] {
			rows = append(rows, i)
		}
	}
	return rows
}
