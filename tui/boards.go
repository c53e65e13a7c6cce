package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
	"brainwatch/views/screen"
)

// boardPane shows the rows that sources give for the Threads, Plan or Review pane.
func boardPane(pane checks.Pane) *list {
	l := &list{
		title:     string(pane),
		build:     func(r request) content { return buildBoards(pane, r) },
		hasSource: anySource(func(source *checks.Source) bool { return boardOf(source, pane) != nil }),
	}
	if pane == checks.ThreadsPane {
		l.isTree = true
		l.orders = []string{"as listed", "by title", "newest first", "by findings"}
	}
	return l
}

// indexTitle names the tree where no source has a better name for it.
const indexTitle = "Index"

// The orders of the Threads pane.
const (
	inIndexOrder = iota
	byTitle
	newestFirst
	byFindings
)

func boardOf(source *checks.Source, pane checks.Pane) *checks.Board {
	for i := range source.Boards {
		if source.Boards[i].Pane == pane {
			return &source.Boards[i]
		}
	}
	return nil
}

func buildBoards(pane checks.Pane, r request) content {
	var built content
	isTree := pane == checks.ThreadsPane
	if isTree {
		built.name = indexTitle
	}
	lacksBoard := func(result *checks.Result) bool { return boardOf(result.Source(), pane) == nil }
	results := slices.DeleteFunc(slices.Clone(r.state.Results), lacksBoard)
	tally := r.state.Tally()
	for _, result := range results {
		board := boardOf(result.Source(), pane)
		built.name = cmp.Or(board.Title, built.name)
		built.empty = strings.TrimSpace(built.empty + " " + board.Empty)
		rows := sortRows(board.Rows(result.View()), r.order, tally)
		built.items = slices.Grow(built.items, len(rows))
		for _, row := range rows {
			if row.Heading && len(results) > 1 {
				row.Title = result.Source().Name + " · " + row.Title
			} else if row.Action != nil || isTree && row.Artifact != nil && !row.Artifact.Incidental {
				built.count++
			}
			if row.Action != nil {
				row.Action = board.WhileShown(row)
			}
			next := boardItem(result, row, tally, r.state.Now)
			if r.wide {
				next.addColumns(row)
			}
			built.items = append(built.items, next)
		}
	}
	if isTree {
		linkBranches(built.items)
		alignColumns(built.items)
	}
	return built
}

// sortRows sorts the rows under each heading. A group is a row with the indented ones below it, which stay with it.
func sortRows(rows []checks.Row, order int, tally workspace.Tally) []checks.Row {
	if order == inIndexOrder {
		return rows
	}
	compare := func(a, b []checks.Row) int { return compareRows(a[0], b[0], order, tally) }
	var groups [][]checks.Row
	sectionStart := 0
	for _, row := range rows {
		if row.Depth > 0 && len(groups) > sectionStart {
			groups[len(groups)-1] = append(groups[len(groups)-1], row)
			continue
		}
		if row.Heading {
			slices.SortStableFunc(groups[sectionStart:], compare)
			sectionStart = len(groups) + 1
		}
		groups = append(groups, []checks.Row{row})
	}
	slices.SortStableFunc(groups[sectionStart:], compare)
	return slices.Concat(groups...)
}

func compareRows(a, b checks.Row, order int, tally workspace.Tally) int {
	switch order {
	case byTitle:
		return strings.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title))
	case newestFirst:
		return b.Time.Compare(a.Time)
	case byFindings:
		onA, onB := findingsOn(a, tally), findingsOn(b, tally)
		return cmp.Compare(onB[checks.Error]+onB[checks.Warning], onA[checks.Error]+onA[checks.Warning])
	}
	return 0
}

func findingsOn(row checks.Row, tally workspace.Tally) workspace.Counts {
	if row.Artifact == nil {
		return nil
	}
	return tally.Of(*row.Artifact)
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
	built.Sign = row.Sign
	built.startsFolded = row.Folded
	built.assignees = row.Assignees
	built.fields = row.Fields
	if !row.Time.IsZero() {
		built.Age = dates.Age(now, row.Time)
	}
	counts := findingsOn(row, tally)
	for _, severity := range []checks.Severity{checks.Warning, checks.Error} {
		if count, mark := counts[severity], screen.SeverityMark(severity); count > 0 {
			tag := checks.Tag{Text: fmt.Sprintf("%s %d", mark.Text, count), Tone: mark.Tone}
			built.Tags = append([]checks.Tag{tag}, built.Tags...)
		}
	}
	if file := built.file; row.Detail != nil || row.Artifact == nil && row.Fields != nil {
		built.detail = func(p *page) {
			p.title = row.Title
			if file != "" {
				p.title = p.state.Show(file)
			}
			if row.Detail != nil {
				p.markdown(row.Detail())
			}
			if row.Artifact == nil && row.Fields != nil {
				p.gap()
				p.table(row.Fields())
			}
		}
	}
	if action := row.Action; action != nil {
		question := "Write this " + action.Name() + "?"
		built.verb = action.Verb
		built.act = form{source: result.Source().Name, root: result.Dir(), action: *action, question: question}.fillIn
	}
	if row.Command != "" {
		built.verb, built.act = "copy the command", leaveToShell(row.Command)
	}
	if row.Menu != nil {
		built.menu = rowMenu(result, *row.Menu)
	}
	return built
}
