package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
	"brainwatch/views/screen"
)

// boardPane shows the rows that sources give for the Threads, Plan or Review pane.
func boardPane(pane checks.Pane) *list {
	isOurs := func(board checks.Board) bool { return board.Pane == pane }
	feeds := func(result *checks.Result) bool { return slices.ContainsFunc(result.Source().Boards, isOurs) }
	l := &list{title: string(pane), hasSource: func(state *workspace.State) bool { return slices.ContainsFunc(state.Results, feeds) }}
	if pane == checks.ThreadsPane {
		l.orders = []string{"in index order", "by title", "newest first", "by findings"}
	}
	l.build = func(r request) (built content) {
		fed, tally := slices.DeleteFunc(slices.Clone(r.state.Results), func(result *checks.Result) bool { return !feeds(result) }), r.state.Tally()
		for _, result := range fed {
			board := result.Source().Boards[slices.IndexFunc(result.Source().Boards, isOurs)]
			built.empty = strings.TrimSpace(built.empty + " " + board.Empty)
			for _, row := range sortRows(board.Rows(result.View()), r.order, tally) {
				if row.Heading && len(fed) > 1 {
					row.Title = result.Source().Name + " · " + row.Title
				} else if row.Action != nil || !row.Heading && pane == checks.ThreadsPane {
					built.count++
				}
				if row.Action != nil {
					row.Action = board.WhileShown(row)
				}
				built.items = append(built.items, boardItem(result, row, tally, r.state.Now))
			}
		}
		return built
	}
	return l
}

func findingsOn(row checks.Row, tally workspace.Tally) workspace.Counts {
	if row.Artifact == nil {
		return nil
	}
	return tally.Of(*row.Artifact)
}

// sortRows sorts the rows under each heading, and keeps indented rows with the one above them.
func sortRows(rows []checks.Row, order int, tally workspace.Tally) []checks.Row {
	if order == 0 {
		return rows
	}
	weight := func(row checks.Row) int {
		return findingsOn(row, tally)[checks.Error] + findingsOn(row, tally)[checks.Warning]
	}
	compare := []func(a, b []checks.Row) int{
		1: func(a, b []checks.Row) int {
			return strings.Compare(strings.ToLower(a[0].Title), strings.ToLower(b[0].Title))
		},
		2: func(a, b []checks.Row) int { return b[0].Time.Compare(a[0].Time) },
		3: func(a, b []checks.Row) int { return cmp.Compare(weight(b[0]), weight(a[0])) },
	}[order]
	var families [][]checks.Row
	sectionStart := 0
	for _, row := range rows {
		if row.Depth > 0 && len(families) > sectionStart {
			families[len(families)-1] = append(families[len(families)-1], row)
		} else if families = append(families, []checks.Row{row}); row.Heading {
			slices.SortStableFunc(families[sectionStart:len(families)-1], compare)
			sectionStart = len(families)
		}
	}
	slices.SortStableFunc(families[sectionStart:], compare)
	return slices.Concat(families...)
}

func boardItem(result *checks.Result, row checks.Row, tally workspace.Tally, now time.Time) item {
	var built item
	if row.Artifact != nil {
		built = artifactItem("", row.Artifact)
	} else if row.File != "" {
		built.file, built.line = result.View().Abs(row.File), row.Line
	}
	built.key = result.Source().Name + " " + result.Dir() + " " + row.Key
	built.Row = screen.Row{Heading: row.Heading, Depth: row.Depth, Title: row.Title, Tags: row.Tags, Bar: row.Bar}
	if !row.Time.IsZero() {
		built.Age = dates.Age(now, row.Time)
	}
	for _, severity := range []checks.Severity{checks.Warning, checks.Error} {
		if count, mark := findingsOn(row, tally)[severity], screen.SeverityMark(severity); count > 0 {
			built.Tags = slices.Insert(slices.Clone(built.Tags), 0, checks.Tag{Text: fmt.Sprintf("%s %d", mark.Text, count), Tone: mark.Tone})
		}
	}
	if file := built.file; row.Detail != nil {
		built.detail = func(p *page) {
			p.title = p.state.Show(file)
			p.markdown(row.Detail())
		}
	}
	if action := row.Action; action != nil {
		built.verb, built.act = action.Verb, func(d *dashboard) tea.Cmd {
			return d.gather(action.Inputs, nil, func(d *dashboard, values checks.Values) tea.Cmd {
				return d.confirm(workspace.Act(result.Source().Name, result.Dir(), *action, values), "Write this "+action.Kind+"?")
			})
		}
	}
	return built
}
