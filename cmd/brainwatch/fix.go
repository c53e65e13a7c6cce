package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) fixCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:               "fix [CODE|PATH…]",
		Short:             "Apply the mechanical repairs, or those of some codes and paths",
		ValidArgsFunction: completeCodesAndPaths,
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := a.open(workspace.Options{})
			if err != nil {
				return err
			}
			wanted, err := w.State().Matcher(args)
			if err != nil {
				return err
			}
			plan, err := a.perform(w, workspace.Fix(wanted))
			if err == nil && !a.dryRun && a.format == formatHuman && len(plan.Fixed) > 1 {
				err = a.print(views.Table(nil, views.Each(plan.Fixed, func(repair workspace.Repair) []string {
					return []string{repair.Code, w.State().Show(repair.Abs()), repair.Title}
				})))
			}
			return a.tell(w.State(), plan, err)
		},
	})
}
