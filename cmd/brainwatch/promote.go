package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

func (a *app) promoteCommand() *cobra.Command {
	var promotion workspace.Promotion
	command := &cobra.Command{
		Use:   "promote THREAD [LEAF…]",
		Short: "Move a thread's staged leaves into the tree",
		Long: "Move a thread's staged leaves into the tree: all of them, or those named.\n\n" +
			"Each is listed in its node, and becomes decided. With --pr, they and the thread are in review\n" +
			"until `finalize`.",
		Args:              takes(1, -1),
		ValidArgsFunction: a.completePromotion,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		if command.Flags().Changed(checks.PRInput) && strings.TrimSpace(promotion.PR) == "" {
			return errors.New("--pr is empty; give the URL of the pull request, or leave the flag out")
		}
		promotion.Leaves = args[1:]
		return a.carryOutOnThread(func(state *workspace.State) (workspace.Job, error) {
			return state.Promote(args[0], promotion)
		})
	}
	command.Flags().StringVar(&promotion.PR, checks.PRInput, "", "the `URL` of the pull request that reviews them")
	command.Flags().BoolVar(&promotion.Archive, "archive", false, "archive the thread too; not with --pr")
	return a.writes(command)
}

func (a *app) finalizeCommand() *cobra.Command {
	var archive bool
	command := &cobra.Command{
		Use:               "finalize THREAD",
		Short:             "Decide a thread's leaves once its pull request is merged",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeThread,
		RunE: func(_ *cobra.Command, args []string) error {
			return a.carryOutOnThread(func(state *workspace.State) (workspace.Job, error) {
				return state.Finalize(args[0], archive)
			})
		},
	}
	command.Flags().BoolVar(&archive, "archive", false, "archive the thread too")
	return a.writes(command)
}

func (a *app) carryOutOnThread(jobIn func(*workspace.State) (workspace.Job, error)) error {
	w, err := a.open(workspace.Options{})
	if err != nil {
		return err
	}
	job, err := jobIn(w.State())
	if err != nil {
		return a.tell(w.State(), workspace.Plan{}, err)
	}
	return a.carryOut(w, job)
}

func (a *app) completeThread(command *cobra.Command, args []string, typed string) ([]string, directive) {
	if len(args) > 0 {
		return nil, noFiles
	}
	return a.completeType("thread")(command, args, typed)
}

// completePromotion offers a thread, and then the leaves in its directory.
func (a *app) completePromotion(command *cobra.Command, args []string, typed string) ([]string, directive) {
	if len(args) == 0 {
		return a.completeThread(command, args, typed)
	}
	var leaves []string
	for _, artifact := range a.artifacts() {
		if artifact.Type == "leaf" && model.Within("threads/"+args[0], artifact.Path) {
			leaves = append(leaves, completionOf(artifact))
		}
	}
	return leaves, noFiles
}
