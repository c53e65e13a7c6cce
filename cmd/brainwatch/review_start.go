package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
)

func (a *app) reviewStart() *cobra.Command {
	var start review.Start
	command := &cobra.Command{
		Use: "start UNIT", Short: "Pin what is reviewed, against what, and by which seats",
		Args: takes(1, 1),
	}
	command.RunE = a.onReview(func(w *workspace.Workspace, args []string) error {
		for _, path := range []*string{&start.Spec, &start.Directives} {
			if *path != "" {
				*path = w.State().Abs(*path)
			}
		}
		start.Unit = args[0]
		return a.actOnUnit(w, start.Unit, start.Action(), nil)
	})
	flags := command.Flags()
	flags.StringVar(&start.Spec, "spec", "", "the committed spec `FILE`")
	flags.StringArrayVar(&start.Criteria, "criterion", nil,
		"an acceptance criterion (default: the spec's numbered ones)")
	flags.StringVar(&start.Base, "base", "HEAD", "the `REV` that the work starts from")
	flags.StringVar(&start.Target, "target", "", "the `REV` that it will be merged into, for the size")
	flags.StringVar(&start.Directives, "directives", "", "an untracked `FILE` with a person's own words")
	flags.IntVar(&start.Budget, "budget", review.DefaultBudget, "the fix passes before a person is asked")
	flags.StringArrayVar(&start.Without, "without", nil, "leave out a `SEAT`")
	flags.StringArrayVar(&start.Lenses, "lens", nil, "add a verdict seat of this `NAME`")
	flags.StringArrayVar(&start.Classes, "class", nil,
		"add a gitignore pattern to a class of the size, as `CLASS=PATTERN`")
	return a.writes(command)
}
