package task

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/layer/state"
)

// Board is the Tasks pane: the task with all that bears on it, and then its records.
func Board() checks.Board { return checks.Board{Pane: checks.TasksPane, Look: look} }

func look(view checks.View) checks.Outlook {
	c, err := Load(view)
	if err != nil {
		return checks.Outlook{Rows: []checks.Row{troubleRow("task", err)}}
	}
	outlook := checks.Outlook{Follows: c.follows()}
	if c.Active() {
		outlook.Headline = c.Task.Title
		if due, known := c.checkpointDue(); known {
			_, outlook.Until = countdown(view.Now(), due)
		}
	}
	outlook.Rows = slices.Concat(
		c.leadingRows(),
		section("Findings", c.findingRows(), false),
		section("Open questions", c.questionRows(), true),
		section("Obligations", c.obligationRows(), false),
		section("Touched files", c.touchedRows(), true),
		section("Other worktrees", c.peerRows(), true),
		section("Checkpoints", c.checkpointRows(), false),
		section("Handovers", c.handoverRows(), false),
		section("Decisions", c.decisionRows(), false),
		section("Events", c.eventRows(), false),
	)
	return outlook
}

// section puts a heading over rows, if there are any.
func section(title string, rows []checks.Row, isCounted bool) []checks.Row {
	if len(rows) == 0 {
		return nil
	}
	heading := checks.Row{Key: title, Heading: true, Title: title}
	if isCounted {
		heading.Title += " " + strconv.Itoa(len(rows))
	}
	return append([]checks.Row{heading}, rows...)
}

// The signs of rows.
var (
	goodSign      = checks.Tag{Text: "✓", Tone: checks.Good}
	attentionSign = checks.Tag{Text: "!", Tone: checks.Attention}
	badSign       = checks.Tag{Text: "✖", Tone: checks.Bad}
	quietSign     = checks.Tag{Text: "·", Tone: checks.Quiet}
)

func quietTag(text string) checks.Tag { return checks.Tag{Text: text, Tone: checks.Quiet} }

func stateTag(of state.State) checks.Tag {
	if of.Consistent() {
		return quietTag(string(of))
	}
	return checks.Tag{Text: string(of), Tone: checks.Bad}
}

func troubleRow(key string, err error) checks.Row {
	return checks.Row{Key: key, Sign: badSign, Title: err.Error(), Fields: facts(fact("error", err.Error()))}
}

// saying is a detail of some paragraphs of Markdown.
func saying(paragraphs ...string) func() string {
	return func() string { return strings.Join(paragraphs, "\n\n") }
}

// facts are a row's fields, without the empty ones. Unlike a detail, they are plain text.
func facts(fields ...checks.Field) func() []checks.Field {
	fields = slices.DeleteFunc(fields, func(field checks.Field) bool { return field.Text == "" })
	return func() []checks.Field { return fields }
}

func fact(label string, texts ...string) checks.Field {
	return checks.Field{Label: label, Text: strings.Join(texts, ", ")}
}

func (c *Context) findingRows() []checks.Row {
	findings, err := c.Findings()
	if err != nil {
		return []checks.Row{troubleRow("findings", err)}
	}
	rank := map[checks.Severity]int{checks.Warning: 1, checks.Note: 2}
	slices.SortStableFunc(findings, func(a, b checks.Finding) int { return rank[a.Severity] - rank[b.Severity] })
	rows := make([]checks.Row, len(findings))
	for i, finding := range findings {
		key := fmt.Sprint("finding ", finding.Code, " ", finding.File, " ", finding.Subject, " ", finding.Line)
		rows[i] = checks.Row{Key: key, Finding: &finding}
	}
	return withUniqueKeys(rows)
}

// withUniqueKeys numbers the repeats of a key.
func withUniqueKeys(rows []checks.Row) []checks.Row {
	seen := map[string]int{}
	for i, row := range rows {
		rows[i].Key += " " + strconv.Itoa(seen[row.Key])
		seen[row.Key]++
	}
	return rows
}

// touchedRows puts the files outside the scope first, where many others cannot bury them.
func (c *Context) touchedRows() []checks.Row {
	if !c.Active() {
		return nil
	}
	touched, _ := c.Touched() // findingRows says if git fails
	scope := facts(fact("scope", c.Task.Scope...))
	var outside, inside []checks.Row
	for _, file := range touched {
		row := checks.Row{Key: "touched " + file, Sign: quietSign, Title: file, File: file, Fields: scope}
		if c.Task.InScope(file) {
			row.Detail = saying("This file is in the task's scope.")
			inside = append(inside, row)
			continue
		}
		row.Sign, row.Tags = badSign, []checks.Tag{{Text: "outside", Tone: checks.Bad}}
		row.Detail = saying("This file is outside the task's scope, so the task cannot be completed.")
		outside = append(outside, row)
	}
	return append(outside, inside...)
}

func (c *Context) peerRows() []checks.Row {
	var rows []checks.Row
	overlaps := c.Overlaps()
	for _, peer := range c.Peers() {
		theirs := peer.Task
		row := checks.Row{Key: "worktree " + peer.Worktree, Sign: quietSign, Title: cmp.Or(theirs.Title, theirs.ID)}
		fields := []checks.Field{
			fact("task", theirs.ID), fact("owner", theirs.Owner), fact("worktree", peer.Worktree),
			fact("branch", theirs.Branch), fact("scope", theirs.Scope...),
		}
		for _, overlap := range overlaps {
			if overlap.Worktree == peer.Worktree {
				row.Sign, row.Tags = attentionSign, []checks.Tag{{Text: "overlaps", Tone: checks.Attention}}
				fields = append(fields, fact("overlap", "their "+overlap.Theirs+" and our "+overlap.Ours))
			}
		}
		row.Tags = append(row.Tags, quietTag(theirs.Branch))
		row.Fields = facts(fields...)
		rows = append(rows, row)
	}
	return rows
}
