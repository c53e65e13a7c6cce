package task

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/layer/state"
)

const howToStart = "Start one from this row, or in a shell:\n\n```\nbrainwatch task start TITLE --scope PATH\n```"

// leadingRows are the task and, unless it is active, how to go on.
func (c *Context) leadingRows() []checks.Row {
	if len(c.Flaws()) > 0 {
		detail := saying("No task can be judged or written until the findings below are repaired.")
		return []checks.Row{{
			Key: "task", Sign: badSign, Title: "The task's record is not sound", File: c.RecordPath(), Detail: detail,
		}}
	}
	if c.Active() {
		return []checks.Row{c.activeRow()}
	}
	var rows []checks.Row
	if c.Task != nil {
		rows = append(rows, c.taskRow())
	}
	start := checks.Row{
		Key: "start", Sign: quietSign, Title: "No task is active", Detail: saying(howToStart),
		Action: withVerb("start a task", c.startForm()),
	}
	handover := c.Handover("")
	if handover == nil {
		return append(rows, start)
	}
	start.Detail = saying(howToStart, "This is the handover to continue from:", "---", handover.Body)
	resolving := c.recordRow(handover.Path, handover.Record)
	resolving.Key = "resolving handover"
	resolving.Tags = []checks.Tag{{Text: "handover", Tone: checks.Active}, stateTag(handover.State)}
	return append(rows, start, resolving)
}

func (c *Context) taskRow() checks.Row {
	task := c.Task
	row := checks.Row{Key: "task", Sign: quietSign, Title: cmp.Or(task.Title, task.ID), File: c.RecordPath()}
	row.Tags = []checks.Tag{quietTag(string(task.Outcome)), quietTag(string(c.State()))}
	if c.Foreign() {
		row.Tags = append([]checks.Tag{{Text: "foreign", Tone: checks.Attention}}, row.Tags...)
	}
	row.Fields = c.briefFields
	return row
}

func (c *Context) activeRow() checks.Row {
	row := c.taskRow()
	row.Sign = checks.Tag{Text: "●", Tone: checks.Active}
	row.Tags = []checks.Tag{{Text: string(c.Task.Outcome), Tone: checks.Active}, stateTag(c.State()), c.checkpointTag()}
	row.Detail = saying("To finish as `completed`:")
	row.Fields = func() []checks.Field {
		gap := []checks.Field{{}}
		return slices.Concat(contractFields(c.Contract(state.Completed)), gap, c.briefFields())
	}
	row.Action = withVerb("checkpoint", c.onThisTask(CheckpointAction()))
	row.Menu = &checks.Menu{Title: "Finish " + row.Title + " as", Rows: outcomeRows}
	return row
}

func (c *Context) checkpointTag() checks.Tag {
	if due, known := c.checkpointDue(); known {
		if left, _ := countdown(c.View.Now(), due); left != "" {
			return quietTag("checkpoint in " + left)
		}
	}
	return checks.Tag{Text: "checkpoint due", Tone: checks.Attention}
}

// briefFields is the brief, with a field for each line, and the first of a section labelled.
func (c *Context) briefFields() []checks.Field {
	brief, err := c.Brief(BriefQuery{})
	if err != nil {
		return []checks.Field{fact("brief", err.Error())}
	}
	var fields []checks.Field
	for _, section := range brief.Sections {
		label := section.ID
		for line := range strings.SplitSeq(section.Text, "\n") {
			if section.ID == "git" && c.namesCheckout(line) {
				continue
			}
			fields = append(fields, fact(label, line))
			label = ""
		}
	}
	for _, exclusion := range brief.Excluded {
		if exclusion.Reason != "profile" {
			fields = append(fields, fact(exclusion.ID, "Left out, because "+exclusion.explanation+"."))
		}
	}
	return fields
}

// namesCheckout finds the lines that tell a worker where it is, which whoever opened the dashboard knows.
func (c *Context) namesCheckout(line string) bool {
	here := c.Position()
	return strings.HasSuffix(line, here.Worktree) || strings.HasSuffix(line, here.RepositoryID)
}
