package tui

import (
	"slices"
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
				l.cursor = 0
				l.move(0)
			}
			return nil
		})
	}
}

// matching returns the items that match a filter, under their headings. Those that hold it whole hide
// the looser matches.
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
		under[i] = above
		if items[i].Heading {
			above = i
			continue
		}
		texts[i] = items[i].text()
		if above >= 0 {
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
