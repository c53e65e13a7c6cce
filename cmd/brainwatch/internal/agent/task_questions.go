package agent

import (
	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (s server) addTaskQuestions() {
	ask(s, "task_brief", "Call when you begin or resume work. Gives the task of the .ai/ layer with its scope, "+
		"the open questions, the decisions, and the last checkpoint and handover.", taskBrief)
	ask(s, "task_check", "Call after you edit, and before you hand over. Says which touched files lie outside the "+
		"task's scope, what it still owes, and which other worktrees overlap it. Without a task, task is null.",
		s.taskCheck)
}

func nearestTask(state *workspace.State) (*task.Context, error) {
	if _, err := need(state, layer.Name); err != nil {
		return nil, err
	}
	return task.Load(layer.Nearest(state.Views(layer.Name), state.WorkDir))
}

type taskBriefArguments struct {
	BudgetLines int    `json:"budget_lines,omitempty" jsonschema:"the most lines, in place of the policy's budget"`
	Prompt      string `json:"prompt,omitempty" jsonschema:"the name of one of the layer's prompts, to end with"`
	Provider    string `json:"provider,omitempty" jsonschema:"only the context documents for this provider"`
}

func taskBrief(state *workspace.State, in taskBriefArguments) (task.Brief, error) {
	current, err := nearestTask(state)
	if err != nil {
		return task.Brief{}, err
	}
	return current.Brief(task.BriefQuery(in))
}

type taskCheckArguments struct {
	All bool `json:"all,omitempty" jsonschema:"add the layer's other findings"`
	Paging
}

type taskCheckResult struct {
	views.TaskCheck
	Page
}

func (s server) taskCheck(_ *workspace.State, in taskCheckArguments) (taskCheckResult, error) {
	state := s.workspace.Settle()
	current, err := nearestTask(state)
	if err != nil {
		return taskCheckResult{}, err
	}
	report, err := state.CheckTask(current, in.All)
	if err != nil {
		return taskCheckResult{}, err
	}
	summary := views.Summarise(report.Report)
	ordered := views.GravestFirst(report.Selected)
	return paged(ordered, in.Paging, func(part []checks.Finding, page Page) taskCheckResult {
		report.Selected = part
		shown := views.NewTaskCheck(report, false)
		shown.Summary, shown.OK = summary, summary.Passes(false)
		return taskCheckResult{shown, page}
	}), nil
}
