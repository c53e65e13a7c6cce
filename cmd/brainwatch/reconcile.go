package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) reconcileCommand() *cobra.Command {
	var apply, wantsCommit bool
	var changedSince string
	command := &cobra.Command{
		Use:               "reconcile [ID…]",
		Short:             "List proposed transitions, and apply the clean ones",
		ValidArgsFunction: a.completeIDs,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		if wantsCommit && !apply {
			return errors.New("--commit commits what --apply writes, so give both")
		}
		w, err := a.open(workspace.Options{})
		if err != nil {
			return err
		}
		touched, err := w.State().Touched(args, changedSince)
		if err != nil {
			return err
		}
		offers := w.Judge(w.State().Proposals(touched))
		var plan workspace.Plan
		if apply {
			plan, err = a.applyClean(w, offers, wantsCommit)
			if err != nil {
				return a.tell(w.State(), plan, err)
			}
		}
		if !plan.Applied() {
			plan.Accepted = nil
		}
		result := views.NewReconciliation(offers, plan.Accepted)
		return answer(a, result, func() string {
			if plan.Idle() {
				return result.Human(touched)
			}
			return result.Human(touched) + "\n" + a.outcome(w.State(), plan)
		})
	}
	command.Flags().BoolVar(&apply, "apply", false, "apply the clean proposals, as one change")
	command.Flags().BoolVar(&wantsCommit, "commit", false,
		"commit those files, on a new branch when on the default one")
	command.Flags().StringVar(&changedSince, "changed", "", "start from the files that differ from `REV`")
	command.Flags().Lookup("changed").NoOptDefVal = "HEAD"
	return a.writes(command)
}

// applyClean asks first whether git will take the commit, so that a refusal leaves nothing written.
func (a *app) applyClean(w *workspace.Workspace, offers []workspace.Offer, wantsCommit bool) (workspace.Plan, error) {
	job := workspace.AcceptClean(offers...)
	if !wantsCommit {
		return a.perform(w, job)
	}
	commit, err := w.PrepareCommit(workspace.ReconcileKind, workspace.ReconcileCommit)
	if err != nil {
		return workspace.Plan{}, err
	}
	plan, err := a.perform(w, job)
	if err != nil || a.dryRun {
		return plan, err
	}
	return plan, a.commitWritten(commit, plan, "reconciliation")
}

func (a *app) declineCommand() *cobra.Command {
	var reason string
	command := &cobra.Command{
		Use:               "decline ID",
		Short:             "Hide an artifact's proposal until its evidence changes",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeFirstID,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		w, artifact, err := a.openAt(args[0])
		if err != nil {
			return err
		}
		offers := w.State().Proposals([]checks.Artifact{artifact})
		if len(offers) == 0 {
			return a.tell(w.State(), workspace.Plan{}, checks.Refuse("nothing is proposed for %s", artifact.ID))
		}
		return a.carryOut(w, workspace.Decline(reason, offers...))
	}
	command.Flags().StringVar(&reason, "reason", "", "why, for the history")
	return a.writes(command)
}
