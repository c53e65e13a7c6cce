package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/decisions"
	"brainwatch/views"
)

func (a *app) decisionsCommand() *cobra.Command {
	const short = "List and renumber architecture decision records"
	return group("decisions", short, a.decisionsList(), a.decisionsRenumber())
}

func (a *app) decisionsList() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List each log's records, with their states", Args: takes(0, 0)}
	only := command.Flags().String("state", "", "only the records in this `STATE`, such as accepted")
	completeFlag(command, "state", decisions.StateNames()...)
	command.RunE = func(*cobra.Command, []string) error {
		state, err := a.ask(decisions.Name)
		if err != nil {
			return err
		}
		listing, err := decisions.List(state.Views(decisions.Name), *only)
		if err != nil {
			return err
		}
		return answer(a, listing, func() string { return views.DecisionList(listing) })
	}
	return a.formats(command)
}
