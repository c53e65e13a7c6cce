package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) showCommand() *cobra.Command {
	var history bool
	command := &cobra.Command{
		Use:               "show ID",
		Short:             "Print an artifact, or its commits with the status at each",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeFirstID,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		w, err := a.open(workspace.Options{Once: true})
		if err != nil {
			return err
		}
		contents, err := w.Contents(w.State(), args[0], history)
		if err != nil {
			return err
		}
		shown := views.NewShown(w.State(), contents)
		return answer(a, shown, shown.Human)
	}
	command.Flags().BoolVar(&history, "history", false, "list its commits, newest first, through renames")
	return a.formats(command)
}
