package task

import (
	"bytes"
	"slices"
	"strconv"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
)

// mostRecords is how many of each kind the board lists. `task log` and `task search` reach the older ones.
const mostRecords = 20

func newest[T any](newestFirst []T) []T { return newestFirst[:min(len(newestFirst), mostRecords)] }

func (c *Context) questionRows() []checks.Row {
	var rows []checks.Row
	for _, question := range c.OpenQuestions() {
		rows = append(rows, checks.Row{
			Key: "question " + question.Asked(), Title: question.Text, File: c.QuestionsPath(), Line: question.Line,
			Sign: checks.Tag{Text: "?", Tone: checks.Attention}, Tags: []checks.Tag{quietTag("asked " + question.Date)},
			Fields: facts(fact("question", question.Text), fact("task", question.TaskID), fact("asked", question.Date)),
			Action: withVerb("answer", answerTo(question)),
		})
	}
	return withUniqueKeys(rows)
}

func withVerb(verb string, action checks.Action) *checks.Action {
	action.Verb = verb
	return &action
}

func (c *Context) checkpointRows() []checks.Row { return c.recordRows(c.Checkpoints()) }

func (c *Context) handoverRows() []checks.Row { return c.recordRows(c.Handovers()) }

func (c *Context) recordRows(files []layer.RecordFile) []checks.Row {
	var rows []checks.Row
	for _, file := range newest(files) {
		rows = append(rows, c.recordRow(file.Path, file.Record))
	}
	return rows
}

func (c *Context) recordRow(file string, record state.Record) checks.Row {
	row := checks.Row{Key: file, Sign: quietSign, Title: gist(record.Body), File: file, Time: record.CreatedAt}
	if record.Branch != c.Position().Branch {
		row.Tags = []checks.Tag{quietTag(record.Branch)}
	}
	row.Detail = saying(record.Body)
	row.Fields = func() []checks.Field {
		return []checks.Field{fact("task", record.TaskID), fact("state", string(c.stateOf(record.Identity)))}
	}
	return row
}

// gist is the first line of a body that is no heading.
func gist(body string) string {
	for line := range bytes.Lines([]byte(body)) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' {
			return string(line)
		}
	}
	return "(no text)"
}

func (c *Context) decisionRows() []checks.Row {
	var rows []checks.Row
	for _, decision := range newest(c.Decisions("")) {
		row := checks.Row{
			Key: "decision " + strconv.Itoa(decision.Line), Sign: quietSign, Title: decision.Title,
			File: c.DecisionsPath(), Line: decision.Line, Tags: []checks.Tag{quietTag(decision.Date)},
		}
		if decision.SupersededBy != "" {
			row.Tags = slices.Insert(row.Tags, 0, checks.Tag{Text: "superseded", Tone: checks.Attention})
		}
		row.Fields = facts(
			fact("decision", decision.Title), fact("why", decision.Why),
			fact("rejected", decision.Rejected), fact("evidence", decision.Evidence),
			fact("supersedes", decision.Supersedes), fact("superseded by", decision.SupersededBy),
			fact("task", decision.TaskID),
		)
		rows = append(rows, row)
	}
	return rows
}

// eventRows parses only the end of the ledger, since the board is made again after each save.
func (c *Context) eventRows() []checks.Row {
	file := layer.LedgerPath(c.View)
	data, _ := c.View.Read(file) // L-01 reports one that cannot be read
	start := len(data)
	for range mostRecords + 1 {
		start = max(0, bytes.LastIndexByte(data[:start], '\n'))
	}
	linesBefore := bytes.Count(data[:start], []byte("\n"))
	events, _ := state.ParseEvents(data[start:])
	slices.Reverse(events)
	var rows []checks.Row
	for _, event := range newest(events) {
		line := linesBefore + event.Line
		row := checks.Row{Key: "event " + strconv.Itoa(line), Sign: quietSign, Title: event.Name}
		row.File, row.Line = file, line
		row.Time, _ = event.Time()
		row.Fields = func() []checks.Field {
			var fields []checks.Field
			for _, field := range event.Fields() {
				fields = append(fields, fact(field.Key, field.Text))
			}
			return fields
		}
		rows = append(rows, row)
	}
	return rows
}
