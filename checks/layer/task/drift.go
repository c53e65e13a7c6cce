package task

import (
	"errors"
	"io/fs"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/layer/state"
)

var recordsAgree = Rule{
	Rule: checks.Rule{
		Code:     "L-34",
		Severity: checks.Warning,
		Summary:  "the task's outcome has no record behind it, or the handover to continue from has diverged",
		Why:      "An outcome set by hand has passed no contract, and a diverged handover describes other code.",
		Repair:   "Set `outcome: active` again, and end the task with `task finish` or `task handover --close`.",
		Example:  checks.Example{File: exampleRecord, Wrong: "outcome: completed", Right: "outcome: active"},
	},
	Always: true,
	Judge: func(pass *checks.Pass, c *Context) {
		if lacking := c.lackingRecord(); lacking != "" {
			pass.ReportAt(c.RecordPath(), c.Task.LineOf("outcome"), "outcome is %s, but there is no %s of the task %s",
				c.Task.Outcome, lacking, c.Task.ID)
		}
		if handover := c.Handover(""); handover != nil && handover.State == state.Diverged {
			pass.ReportAt(handover.Path, handover.HeadLine,
				"this handover was written at %.12s, which is not in the history of HEAD", handover.Head).
				Hint("Compare it with the code before relying on it; `brainwatch task handover` writes a newer one.")
		}
	},
}

// lackingRecord names what should stand behind the task's outcome and does not, or is "".
func (c *Context) lackingRecord() string {
	isOfTask := func(file layer.RecordFile) bool { return file.TaskID == c.Task.ID }
	switch {
	case c.Task == nil || c.Foreign():
		return ""
	case c.Task.Outcome == state.HandedOver && !slices.ContainsFunc(c.Handovers(), isOfTask):
		return "handover"
	case c.Task.Outcome.Finished() && !c.mayHaveFinished():
		return "task.finished event"
	}
	return ""
}

// mayHaveFinished looks in the ledger and then in its archives. A file that cannot be read may hold the event.
func (c *Context) mayHaveFinished() bool {
	isFinish := func(event state.Event) bool {
		return event.Name == state.TaskFinished{}.EventName() && event.TaskID == c.Task.ID
	}
	for _, file := range slices.Backward(append(layer.LedgerArchives(c.View), layer.LedgerPath(c.View))) {
		data, err := c.View.Read(file)
		isUnreadable := err != nil && !errors.Is(err, fs.ErrNotExist)
		if isUnreadable || slices.ContainsFunc(state.EventsHolding(data, c.Task.ID), isFinish) {
			return true
		}
	}
	return false
}

// remarkOnHandover tells whoever starts a task where the last one left off.
func (c *Context) remarkOnHandover(draft *checks.Draft) {
	if handover := c.Handover(""); handover != nil {
		draft.Remarkf("there is a handover to continue from (%s): %s", handover.State, handover.Path)
	}
}
