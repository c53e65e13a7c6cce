package task

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

const exampleRecord = ".ai/local/state/" + state.TaskFile

var recordSound = Rule{
	Rule: checks.Rule{
		Code:     "L-27",
		Severity: checks.Error,
		Summary:  "the task's record does not parse, lacks a key, or names an unknown outcome, profile or obligation",
		Why:      "Nothing can be said of a task whose record cannot be read, so every `task` write is refused.",
		Repair:   "Correct the line, or move the file away and start the task again.",
		Example:  checks.Example{File: exampleRecord, Wrong: "outcome: running", Right: "outcome: active"},
	},
	Judge: func(pass *checks.Pass, c *Context) {
		for _, flaw := range c.Flaws() {
			pass.ReportAt(c.RecordPath(), flaw.Line, "%s", flaw.Message).About(flaw.Subject)
		}
	},
}

// Flaws says what keeps the record from being used.
func (c *Context) Flaws() []layer.Flaw {
	if c.fault != nil {
		return []layer.Flaw{{Line: c.fault.Line, Message: c.fault.Message, Subject: "syntax"}}
	} else if c.Task == nil {
		return nil
	}
	var flaws []layer.Flaw
	add := func(line int, subject, format string, args ...any) {
		flaws = append(flaws, layer.Flaw{Line: line, Message: fmt.Sprintf(format, args...), Subject: subject})
	}
	task := c.Task
	for _, key := range strings.Fields("id task profile scope outcome branch head") {
		switch member := task.Front.Get(key); {
		case !member.IsSet(), key == "scope" && len(task.Scope) == 0:
			add(task.LineOf(key), key, "the required key %s is missing or empty", key)
		case key != "scope" && member.Kind != front.Scalar:
			add(member.Line, key, "%s must be text, but %s is read as a list or a map", key, member.Shown())
		}
	}
	if task.ID != "" && !isFileName(task.ID) {
		add(task.LineOf("id"), "id", "id is %q, which cannot name the task's files", task.ID)
	}
	if task.Outcome != "" && !slices.Contains(state.Outcomes, task.Outcome) {
		add(task.LineOf("outcome"), "outcome", "outcome is %q, not %s", task.Outcome, checks.OneOf(state.Outcomes))
	}
	if task.Profile != "" && c.Profile == nil && len(c.brokenSettings(nil)) == 0 {
		add(task.LineOf("profile"), "profile", "profile is %q, which the layer does not have", task.Profile)
	}
	known := state.ObligationNames
	for _, entry := range task.Front.Get("requires").List() {
		if !slices.Contains(known, entry.Text) {
			add(entry.Line, entry.Shown(), "requires has %q, not %s", entry.Shown(), checks.OneOf(known))
		}
	}
	return flaws
}

// isFileName guards archive/ID.yaml and completed/ID.md against an id that leads elsewhere.
func isFileName(id string) bool { return !strings.ContainsAny(id, "/\\\x00") }

var stateConsistent = Rule{
	Rule: checks.Rule{
		Code:     "L-28",
		Severity: checks.Error,
		Summary:  "the checkout is on another branch than the task, or no longer has the task's commit in its history",
		Why:      "What the task has touched is counted from its first commit, on its branch.",
		Repair:   "Go back to the task's branch. After a rebase, run `task handover --close` and start the task again.",
		Example:  checks.Example{File: exampleRecord, Wrong: "branch: elsewhere", Right: "branch: main"},
	},
	Judge: func(pass *checks.Pass, c *Context) {
		switch c.State() {
		case state.DifferentContext:
			pass.ReportAt(c.RecordPath(), c.Task.LineOf("branch"),
				"the task began on the branch %s, but the checkout is on %s", c.Task.Branch, c.Position().Branch)
		case state.Diverged:
			pass.ReportAt(c.RecordPath(), c.Task.LineOf("head"),
				"the task began at %.12s, which is not in the history of HEAD", c.Task.Head)
		case state.Exact, state.Advanced:
		}
	},
}

var scopeKept = Rule{
	Rule: checks.Rule{
		Code:     "L-29",
		Severity: checks.Error,
		Summary:  "a touched file lies outside the task's scope",
		Why:      "Others rely on the scope to know what this task leaves alone. A commit does not hide the file.",
		Repair:   "Restore the file, or hand the task over and start one whose scope holds it.",
		Example:  checks.Example{File: exampleRecord, Wrong: "scope:\n  - docs", Right: "scope:\n  - docs\n  - src"},
	},
	Judge: func(pass *checks.Pass, c *Context) {
		outside, _ := c.Outside() // Findings has returned the error
		for _, file := range outside {
			pass.ReportAt(file, 0, "the task has touched this file, but its scope is %s", checks.Some(c.Task.Scope))
		}
	},
}

var checkpointFresh = Rule{
	Rule: checks.Rule{
		Code:     "L-30",
		Severity: checks.Warning,
		Summary:  "the task's last checkpoint is older than its profile's interval",
		Why:      "Whoever takes over after an interruption starts from the last checkpoint.",
		Repair:   "Run `brainwatch task checkpoint` with a line on where the work stands.",
		Example: checks.Example{
			File:  exampleRecord,
			Wrong: "checkpoint_at: yesterday",
			Right: "checkpoint_at: 2026-06-01T12:00:00Z",
		},
	},
	Judge: func(pass *checks.Pass, c *Context) {
		if len(c.brokenSettings(c.Profile)) > 0 {
			return // the interval is unknown
		}
		line := c.Task.LineOf("checkpoint_at")
		due, known := c.checkpointDue()
		if !known {
			pass.ReportAt(c.RecordPath(), line, "checkpoint_at is %q, which is no time", c.Task.CheckpointAt)
		} else if pass.Passed(due.Add(time.Nanosecond)) {
			pass.ReportAt(c.RecordPath(), line, "the last checkpoint was at %s, and the next was due at %s",
				c.Task.CheckpointAt, dates.Format(due))
		}
	},
}

// checkpointDue is the last moment at which the task's checkpoint is fresh, if its record has a time.
func (c *Context) checkpointDue() (due time.Time, known bool) {
	last, known := dates.Parse(c.Task.CheckpointAt)
	return last.Add(c.Settings.CheckpointInterval), known
}

var worktreesApart = Rule{
	Rule: checks.Rule{
		Code:     "L-33",
		Severity: checks.Note,
		Summary:  "the task belongs to another worktree, or its scope overlaps that of an active task in one",
		Why:      "Another worktree's task is not enforced here, and two tasks on the same files will conflict.",
		Repair:   "Agree on who changes what, or start a task with another scope.",
		Example:  checks.Example{File: exampleRecord, Wrong: "worktree: /src/other", Right: "worktree: /src/app"},
	},
	Always: true,
	Judge: func(pass *checks.Pass, c *Context) {
		if c.Foreign() {
			pass.ReportAt(c.RecordPath(), c.Task.LineOf("worktree"),
				"the task belongs to the worktree %s, so nothing is enforced here", c.Task.Worktree).
				Hint("Run `brainwatch task start` to begin a task in this worktree.")
		}
		for _, overlap := range c.Overlaps() {
			pass.ReportAt(c.RecordPath(), c.scopeLine(overlap.Ours), "%s", overlap).
				About(overlap.Ours + " " + overlap.Worktree + " " + overlap.Theirs)
		}
	},
}

func (o Overlap) String() string {
	return fmt.Sprintf("%s overlaps %s, which the task %s has in the worktree %s", o.Ours, o.Theirs, o.ID, o.Worktree)
}

func (c *Context) scopeLine(clean string) int {
	for _, entry := range c.Task.Front.Get("scope").List() {
		if state.CleanScope(entry.Text) == clean {
			return entry.Line
		}
	}
	return c.Task.LineOf("scope")
}
