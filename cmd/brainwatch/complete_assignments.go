package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// completeAssignment offers each KEY=, and after the = the values of that key.
func completeAssignment(assignable workspace.Assignable, earlier []string, typed string) ([]string, directive) {
	var completions []string
	offer := func(word, label string) {
		if strings.HasPrefix(word, typed) {
			completion := cobra.CompletionWithDesc(views.Clean(word), views.Clean(label))
			completions = append(completions, strings.TrimSuffix(completion, "\t"))
		}
	}
	key, _, hasKey := strings.Cut(typed, "=")
	if !hasKey {
		for _, choice := range assignable.Keys() {
			offer(choice.Value+"=", choice.Label)
		}
		return completions, noFiles | cobra.ShellCompDirectiveNoSpace
	}
	given, _ := checks.Assignments(earlier) // the command itself names a malformed one
	for _, choice := range assignable.Values(key, given) {
		offer(key+"="+choice.Value, choice.Label)
	}
	return completions, noFiles
}

func (a *app) completeSetFlagOfNew(command *cobra.Command, args []string, typed string) ([]string, directive) {
	state, err := a.ask()
	if err != nil || len(args) == 0 {
		return nil, noFiles
	}
	earlier, _ := command.Flags().GetStringArray("set")
	return completeAssignment(state.AssignableInNew(args[0]), earlier, typed)
}

func (a *app) completeSetFlagOfMove(command *cobra.Command, args []string, typed string) ([]string, directive) {
	state, err := a.ask()
	if err != nil || len(args) < 2 {
		return nil, noFiles
	}
	artifact, _ := state.Resolve(args[0]) // an unknown one has no moves
	earlier, _ := command.Flags().GetStringArray("set")
	return completeAssignment(state.AssignableInMove(artifact, args[1]), earlier, typed)
}

func (a *app) completeSet(command *cobra.Command, args []string, typed string) ([]string, directive) {
	if len(args) == 0 {
		return a.completeIDs(command, args, typed)
	}
	state, err := a.ask()
	if err != nil {
		return nil, noFiles
	}
	artifact, _ := state.Resolve(args[0]) // an unknown one has no keys
	return completeAssignment(state.AssignableInSet(artifact), args[1:], typed)
}
