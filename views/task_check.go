package views

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
)

// A TaskCheck is the verdict on a task in JSON.
type TaskCheck struct {
	Report
	Task *task.Summary `json:"task"`
}

// NewTaskCheck makes the JSON of `task check`.
func NewTaskCheck(report workspace.TaskReport, warningsAsErrors bool) TaskCheck {
	return TaskCheck{Report: NewReport(report.Report, warningsAsErrors), Task: report.Task}
}

// HumanTaskCheck is the task, and then its findings.
func HumanTaskCheck(report workspace.TaskReport, ink Ink) string {
	var parts []string
	if report.Task != nil {
		parts = append(parts, taskStanding(report.Task))
	} else if len(report.Selected) == 0 {
		return "There is no task; `brainwatch task start TITLE --scope PATH` begins one.\n"
	}
	if found, _ := Findings(report.State, report.Selected, ink); found != "" {
		parts = append(parts, found)
	}
	summary := Summarise(report.Report)
	counts := checks.Count(summary.Errors, "error") + ", " + checks.Count(summary.Warnings, "warning") + "\n"
	return strings.Join(append(parts, counts), "\n")
}

func taskStanding(summary *task.Summary) string {
	rows := [][]string{
		{"task", summary.Title},
		{"id", summary.ID},
		{"outcome", string(summary.Outcome)},
		{"state", string(summary.State)},
		{"profile", summary.Profile},
		{"owner", summary.Owner},
		{"scope", strings.Join(summary.Scope, ", ")},
		{"touched", checks.Count(len(summary.Touched), "file")},
	}
	if len(summary.Obligations) > 0 {
		spell := func(owed task.ObligationState) string { return owed.Name + " (" + owed.State + ")" }
		rows = append(rows, []string{"requires", strings.Join(Each(summary.Obligations, spell), ", ")})
	}
	return Table(nil, rows)
}
