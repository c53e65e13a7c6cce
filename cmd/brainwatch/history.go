package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) historyCommand() *cobra.Command {
	var limit int
	command := &cobra.Command{
		Use:   "history",
		Short: "List what brainwatch has written here, the newest first",
		Args:  takes(0, 0),
	}
	command.RunE = func(*cobra.Command, []string) error {
		w, err := a.open(workspace.Options{AllowEmpty: true})
		if err != nil {
			return err
		} else if w.State().Trouble != nil {
			return w.State().Trouble
		}
		ledger, err := w.History()
		if err != nil {
			return err
		}
		history := views.NewHistory(ledger, limit)
		return answer(a, history, history.Human)
	}
	command.Flags().IntVar(&limit, "limit", 0, "only the newest `N` entries")
	return a.formats(command)
}

func (a *app) undoCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:               "undo [ENTRY]",
		Short:             "Take back the last write, or one entry of the history",
		Args:              takes(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			id := 0
			if len(args) > 0 {
				id, _ = strconv.Atoi(args[0])
				if id < 1 {
					return fmt.Errorf("%q is not the number of an entry; `brainwatch history` lists them", args[0])
				}
			}
			w, err := a.open(workspace.Options{AllowEmpty: true})
			if err != nil {
				return err
			}
			plan, err := a.perform(w, workspace.Undo(id))
			plan.Entry.ID = w.EntryNumber(plan)
			return a.tell(w.State(), plan, err)
		},
	})
}
