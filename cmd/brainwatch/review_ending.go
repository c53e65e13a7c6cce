package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
)

func (a *app) reviewStop() *cobra.Command {
	command := &cobra.Command{
		Use: "stop UNIT", Short: "End a unit that is not finished",
		Args: takes(1, 1), ValidArgsFunction: a.completeUnit,
	}
	note := command.Flags().String("note", "", "why it ends here")
	command.RunE = a.onReview(func(w *workspace.Workspace, args []string) error {
		return a.actOnUnit(w, args[0], review.Stop(args[0]), checks.Values{review.NoteInput: *note})
	})
	return a.writes(command)
}

func (a *app) reviewArchive() *cobra.Command {
	return a.writes(&cobra.Command{
		Use: "archive UNIT", Short: "Move a unit that has ended to .review/.archive/",
		Args: takes(1, 1), ValidArgsFunction: a.completeUnit,
		RunE: a.onReview(func(w *workspace.Workspace, args []string) error {
			plan, err := a.perform(w, w.ReviewJob(review.Archive(args[0]), nil))
			if err != nil {
				return err
			}
			return a.tell(w.State(), plan, nil)
		}),
	})
}
