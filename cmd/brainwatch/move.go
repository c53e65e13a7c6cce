package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) moveCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:   "move ID TO",
		Short: "Rename or move an artifact, and take every reference along",
		Long: "Rename or move an artifact, and take every reference along.\n\n" +
			"TO is a new id, which also names the file or directory. With a /, it is a path from the workspace,\n" +
			"and the id stays; one that ends in / keeps the name. If the file lies there already, the rest is done.",
		Args:              takes(2, 2),
		ValidArgsFunction: a.completeFirstID,
		RunE:              func(_ *cobra.Command, args []string) error { return a.move(args[0], args[1]) },
	})
}

func (a *app) move(name, to string) error {
	w, err := a.open(workspace.Options{})
	if err != nil {
		return err
	}
	job, err := w.State().MoveNamed(name, to)
	if err != nil {
		return err
	}
	return a.carryOutMove(w, job)
}

// carryOutMove is carryOut, with the new id, the edits and the mentions in its JSON.
func (a *app) carryOutMove(w *workspace.Workspace, job workspace.Job) error {
	plan, err := a.perform(w, job)
	refusal, refused := errors.AsType[*checks.Refusal](err)
	if a.format != formatJSON || err != nil && !refused {
		return a.tell(w.State(), plan, err)
	}
	return errors.Join(err, views.JSON(a.stdout, views.NewMove(w.State(), plan, refusal)))
}
