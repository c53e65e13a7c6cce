package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) reviewPrompt() *cobra.Command {
	return a.formats(&cobra.Command{
		Use: "prompt UNIT STAGE", Short: "Print all that a fresh agent needs to fill a stage",
		Long: "Print a stage's role, its bounds, its brief and the schema of its result.\n" +
			"The file .brainwatch/seats/STAGE.md takes the place of the built-in role.",
		Args: takes(2, 2), ValidArgsFunction: a.completeUnitAndStage,
		RunE: a.onReview(func(w *workspace.Workspace, args []string) error {
			text, err := w.ReviewPrompt(args[0], args[1])
			if err != nil {
				return err
			}
			return answer(a, review.Prompt{Stage: args[1], Text: text}, func() string {
				if !isTerminal(a.stdout) {
					return text
				}
				return strings.Join(views.Each(strings.Split(text, "\n"), views.Clean), "\n")
			})
		}),
	})
}

func (a *app) completeUnitAndStage(
	command *cobra.Command, args []string, typed string,
) ([]string, cobra.ShellCompDirective) {
	if len(args) == 1 {
		return review.Stages, cobra.ShellCompDirectiveNoFileComp
	}
	return a.completeUnit(command, args, typed)
}
