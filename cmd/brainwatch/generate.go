package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) generateCommand() *cobra.Command {
	var check bool
	command := &cobra.Command{
		Use:   "generate",
		Short: "Write the instruction files that the .ai/ layer's policy declares",
		Long: "" +
			"Write each file under `projections` in the policy that is not fresh, all or none. The text comes from\n" +
			".ai/repo/providers/PROVIDER.tmpl, or is a short pointer to the layer. A hand edit is never overwritten.",
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			if check {
				return a.checkTargets()
			}
			return a.actOnPlan(layer.Generate())
		},
	}
	command.Flags().BoolVar(&check, "check", false, "write nothing, and exit 1 unless every file is fresh")
	return a.writes(command)
}

func (a *app) checkTargets() error {
	state, err := a.ask(layer.Name)
	if err != nil {
		return err
	}
	view := layer.Nearest(state.Views(layer.Name), state.WorkDir)
	targets, err := layer.TargetStates(view)
	if err != nil {
		return a.tell(state, workspace.Plan{}, err)
	}
	verdict := views.NewTargets(state, view, targets)
	if err := answer(a, verdict, verdict.Human); err != nil || verdict.OK {
		return err
	}
	return errSaid
}
