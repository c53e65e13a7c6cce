package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/vault"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func windowFlags(command *cobra.Command) *vault.Windows {
	windows, flags := vault.DefaultWindows, command.Flags()
	flags.IntVar(&windows.Recent, "window-days", windows.Recent, "what is at most `N` days old is recent")
	flags.IntVar(&windows.StaleDesign, "min-days-stale-design", windows.StaleDesign, "an undecided design is stale after `N` days")
	flags.IntVar(&windows.StaleArc, "min-days-stale-arc", windows.StaleArc, "an open arc is stale after `N` quiet days")
	return &windows
}

func (a *app) reflectCommand() *cobra.Command {
	command := &cobra.Command{Use: "reflect", Short: "Show the vault's momentum and gaps", Args: takes(0, 0)}
	windows := windowFlags(command)
	command.RunE = func(*cobra.Command, []string) error {
		if err := windows.Validate(); err != nil {
			return err
		}
		state, err := a.ask(vault.Name)
		if err != nil {
			return err
		}
		reflection := vault.Reflect(*windows, state.Views(vault.Name)...)
		return answer(a, reflection, func() string { return views.Reflection(reflection) })
	}
	return a.formats(command)
}

func (a *app) dreamCommand() *cobra.Command {
	command := &cobra.Command{Use: "dream", Short: "Apply the vault's clean proposals, and write the day's note", Args: takes(0, 0)}
	windows := windowFlags(command)
	wantsCommit := command.Flags().Bool("commit", false, "commit those files, on a new branch when on the default one")
	command.RunE = func(*cobra.Command, []string) error {
		if err := windows.Validate(); err != nil {
			return err
		}
		w, err := a.open(workspace.Options{Sources: []string{vault.Name}})
		var commit func() (bool, error)
		if err == nil && *wantsCommit {
			commit, err = w.PrepareDreamCommit()
		}
		if err != nil {
			return err
		}
		plan, err := a.dream(w, *windows)
		if err == nil && commit != nil && !a.dryRun {
			var committed bool
			if committed, err = commit(); err == nil && committed && !plan.Applied() {
				a.remark("committed the dream that was written earlier today")
			} else if err == nil && !committed {
				a.remark("nothing was committed: git ignores the dream's files, or has them already")
			}
		}
		return a.tell(w.State(), plan, err)
	}
	return a.writes(command)
}

// dream performs the job. What needs a person is the answer, and so goes to stdout, unless a diff or JSON does.
func (a *app) dream(w *workspace.Workspace, windows vault.Windows) (workspace.Plan, error) {
	if a.dryRun || a.format == formatJSON {
		return a.perform(w, workspace.Dream(windows))
	}
	plan, err := w.Apply(workspace.Dream(windows))
	if err != nil {
		return plan, err
	}
	var needs strings.Builder
	for _, remark := range plan.Remarks {
		if strings.HasPrefix(remark, workspace.NeedsYou) {
			needs.WriteString(views.Clean(remark) + "\n")
		} else {
			a.remark("%s", remark)
		}
	}
	return plan, a.print(needs.String())
}
