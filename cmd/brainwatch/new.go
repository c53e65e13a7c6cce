package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) newCommand() *cobra.Command {
	var assignments []string
	kinds := workspace.Arguments(checks.NewKind)
	command := &cobra.Command{
		Use:               "new KIND TITLE",
		Short:             "Write a valid artifact, with the right id and place",
		Args:              takes(2, -1),
		ValidArgsFunction: a.completeKind,
		Long: "Write a valid artifact, with the right id and place. KIND is one of:\n  " +
			strings.Join(kinds, ", ") + "\nor a kind that .brainwatch/config.yaml declares.",
		RunE: func(_ *cobra.Command, args []string) error {
			values, err := pairs(assignments)
			if err != nil {
				return err
			}
			w, err := a.open(workspace.Options{AllowEmpty: true})
			if err != nil {
				return err
			}
			return a.create(w, workspace.New(args[0], strings.Join(args[1:], " "), values))
		},
	}
	command.Flags().StringArrayVar(&assignments, "set", nil, "also set `KEY=VALUE`, such as frames=ID")
	return a.writes(command)
}

// create names the new files before it says what was done.
func (a *app) create(w *workspace.Workspace, job workspace.Job) error {
	plan, err := a.perform(w, job)
	for _, edit := range plan.Change.Edits {
		if err == nil && plan.Applied() && a.format == formatHuman && !edit.Before.Exists {
			err = a.print(views.Clean(w.State().Show(edit.Path)) + "\n")
		}
	}
	return a.tell(w.State(), plan, err)
}
