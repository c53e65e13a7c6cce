package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/vault"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) dreamCommand() *cobra.Command {
	const short = "Apply the vault's clean proposals, and write the day's note"
	command := &cobra.Command{Use: "dream", Short: short, Args: takes(0, 0)}
	windows := windowFlags(command)
	wantsCommit := command.Flags().Bool("commit", false, "commit those files, on a new branch when on the default one")
	command.RunE = func(*cobra.Command, []string) error {
		if err := windows.Validate(); err != nil {
			return err
		}
		w, err := a.open(workspace.Options{Sources: []string{vault.Name}})
		var commit func() (bool, error)
		if err == nil && *wantsCommit {
			commit, err = w.PrepareCommit(vault.DreamKind, vault.DreamCommit)
		}
		if err != nil {
			return err
		}
		plan, err := a.dream(w, workspace.RunOnSource(vault.Name, vault.DreamKind, windows.Values()))
		if err == nil && commit != nil && !a.dryRun {
			err = a.commitWritten(commit, plan, "dream")
		}
		return a.tell(w.State(), plan, err)
	}
	return a.writes(command)
}

// dream performs the job. What needs a person is the answer, and so goes to stdout, unless a diff or JSON does.
func (a *app) dream(w *workspace.Workspace, job workspace.Job) (workspace.Plan, error) {
	if a.dryRun || a.format == formatJSON {
		return a.perform(w, job)
	}
	plan, err := w.Apply(job)
	if err != nil {
		return plan, err
	}
	var needs strings.Builder
	for _, remark := range plan.Remarks {
		if strings.HasPrefix(remark, vault.NeedsYou) {
			needs.WriteString(views.Clean(remark) + "\n")
		} else {
			a.remark("%s", remark)
		}
	}
	return plan, a.print(needs.String())
}

func (a *app) commitWritten(commit func() (bool, error), plan workspace.Plan, what string) error {
	committed, err := commit()
	switch {
	case err != nil:
		return err
	case !committed:
		a.remark("nothing was committed: git ignores the %s's files, or has them already", what)
	case !plan.Applied():
		a.remark("committed the %s that was written earlier today", what)
	}
	return nil
}
