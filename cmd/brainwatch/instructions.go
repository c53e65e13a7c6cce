package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/instructions"
	"brainwatch/views"
)

func (a *app) instructionsCommand() *cobra.Command {
	return group("instructions", "List agents' instruction files, and what each agent loads",
		a.instructionsList(), a.instructionsFor())
}

func (a *app) instructionsList() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the files, with the agents that load each", Args: takes(0, 0)}
	command.RunE = func(*cobra.Command, []string) error {
		state, err := a.ask(instructions.Name)
		if err != nil {
			return err
		}
		listing := instructions.List(state.Views(instructions.Name)[0])
		return answer(a, listing, func() string { return views.InstructionList(listing) })
	}
	return a.formats(command)
}

func (a *app) instructionsFor() *cobra.Command {
	command := &cobra.Command{
		Use: "for [PATH]", Short: "Tell what each agent loads for a path from the workspace's root", Args: takes(0, 1),
	}
	agents := command.Flags().StringSlice("agent", nil, "only this `AGENT`; may be repeated")
	completeFlag(command, "agent", instructions.AgentNames()...)
	command.RunE = func(_ *cobra.Command, args []string) error {
		state, err := a.ask(instructions.Name)
		if err != nil {
			return err
		}
		path := "."
		if len(args) > 0 {
			path = args[0]
		}
		loading, err := instructions.For(state.Views(instructions.Name)[0], path, *agents...)
		if err != nil {
			return err
		}
		return answer(a, loading, func() string { return views.Loading(loading) })
	}
	return a.formats(command)
}
