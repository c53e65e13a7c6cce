package main

import (
	"errors"
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// perform applies a job, or only plans it under --dry-run.
func (a *app) perform(w *workspace.Workspace, job workspace.Job) (workspace.Plan, error) {
	do := w.Apply
	if a.dryRun {
		do = w.Preview
	}
	plan, err := do(job)
	for _, remark := range plan.Remarks {
		a.remark("%s", remark)
	}
	return plan, err
}

// carryOut performs a job, and says what came of it.
func (a *app) carryOut(w *workspace.Workspace, job workspace.Job) error {
	plan, err := a.perform(w, job)
	return a.tell(w.State(), plan, err)
}

// tell prints the outcome of a write: the refusal, the diff, or what was done.
func (a *app) tell(state *workspace.State, plan workspace.Plan, err error) error {
	refusal, refused := errors.AsType[*checks.Refusal](err)
	switch {
	case refused:
		listed, _ := views.Findings(state, refusal.Findings, false)
		fmt.Fprint(a.stderr, listed)
	case err != nil && a.format == formatJSON && len(plan.Remarks) > 0:
		return fmt.Errorf("%w\n%s", err, strings.Join(plan.Remarks, "\n")) // no JSON follows that would carry them
	case err != nil:
		return err
	}
	if a.format == formatJSON {
		return errors.Join(err, views.JSON(a.stdout, views.NewWrite(state, plan, refusal)))
	} else if refused {
		return err
	}
	return a.print(a.outcome(state, plan))
}

func (a *app) outcome(state *workspace.State, plan workspace.Plan) string {
	switch {
	case !a.dryRun || plan.Idle():
		return views.Done(plan)
	case plan.Change.Empty():
		return "It would be recorded: " + views.Clean(plan.Entry.Summary) + "\n"
	}
	return views.CleanLines(views.Diff(plan.Change, state.Show))
}
