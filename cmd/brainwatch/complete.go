package main

import (
	"slices"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// A directive tells the shell what to do beside offering the completions.
type directive = cobra.ShellCompDirective

const noFiles = cobra.ShellCompDirectiveNoFileComp

func completeFlag(command *cobra.Command, flag string, values ...string) {
	completeFlagWith(command, flag, cobra.FixedCompletions(values, noFiles))
}

func completeFlagWith(command *cobra.Command, flag string, complete cobra.CompletionFunc) {
	_ = command.RegisterFlagCompletionFunc(flag, complete) // it fails only for a flag that does not exist
}

// artifacts is what completion offers. Where the workspace does not open, that is nothing.
func (a *app) artifacts() []checks.Artifact {
	state, err := a.ask()
	if err != nil {
		return nil
	}
	isIncidental := func(artifact checks.Artifact) bool { return artifact.Incidental }
	return slices.DeleteFunc(slices.Clone(state.Artifacts()), isIncidental)
}

func (a *app) completeIDs(*cobra.Command, []string, string) ([]string, directive) {
	return views.Each(a.artifacts(), completionOf), noFiles
}

func completionOf(artifact checks.Artifact) string {
	return cobra.CompletionWithDesc(views.Clean(artifact.ID), views.Clean(views.TitleOf(artifact)))
}

// completeType offers the ids of some types of artifact.
func (a *app) completeType(types ...string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]string, directive) {
		isOther := func(artifact checks.Artifact) bool { return !slices.Contains(types, artifact.Type) }
		return views.Each(slices.DeleteFunc(a.artifacts(), isOther), completionOf), noFiles
	}
}

func (a *app) completeFirstID(command *cobra.Command, args []string, typed string) ([]string, directive) {
	if len(args) > 0 {
		return nil, noFiles
	}
	return a.completeIDs(command, args, typed)
}

// completeKind offers what `new` can make, the kinds that the workspace declares included.
func (a *app) completeKind(_ *cobra.Command, args []string, _ string) ([]string, directive) {
	if len(args) > 0 {
		return nil, noFiles
	}
	state, err := a.ask()
	if err != nil {
		return workspace.Arguments(checks.NewKind), noFiles
	}
	return state.Arguments(checks.NewKind), noFiles
}

func (a *app) completeUnit(command *cobra.Command, args []string, typed string) ([]string, directive) {
	if len(args) > 0 {
		return nil, noFiles
	}
	return a.completeType("review-unit")(command, args, typed)
}

func (a *app) completeRecord(command *cobra.Command, args []string, typed string) ([]string, directive) {
	switch len(args) {
	case 0:
		return a.completeUnit(command, args, typed)
	case 1:
		return review.Stages, noFiles
	}
	return nil, cobra.ShellCompDirectiveDefault
}

func (a *app) completeTransition(command *cobra.Command, args []string, typed string) ([]string, directive) {
	if len(args) != 1 {
		return a.completeFirstID(command, args, typed)
	}
	state, err := a.ask()
	if err != nil {
		return nil, noFiles
	}
	artifact, _ := state.Resolve(args[0]) // an unknown one has no moves
	var statuses []string
	for _, action := range state.ActionsOn(artifact) {
		if action.Kind == checks.TransitionKind {
			statuses = append(statuses, action.Argument)
		}
	}
	return statuses, noFiles
}

func (a *app) completeStatusFlag(command *cobra.Command) {
	completeFlagWith(command, "status", func(*cobra.Command, []string, string) ([]string, directive) {
		statusOf := func(artifact checks.Artifact) string { return views.Clean(artifact.Status) }
		statuses := views.Each(a.artifacts(), statusOf)
		slices.Sort(statuses)
		return slices.DeleteFunc(slices.Compact(statuses), func(status string) bool { return status == "" }), noFiles
	})
}

func completeCodes(*cobra.Command, []string, string) ([]string, directive) {
	describe := func(rule checks.Rule) string { return cobra.CompletionWithDesc(rule.Code, rule.Summary) }
	return views.Each(workspace.Rules(), describe), noFiles
}

func completeCodesAndPaths(command *cobra.Command, args []string, typed string) ([]string, directive) {
	codes, _ := completeCodes(command, args, typed)
	return codes, cobra.ShellCompDirectiveDefault
}
