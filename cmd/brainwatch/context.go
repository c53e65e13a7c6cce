package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) contextCommand() *cobra.Command {
	var query checks.ContextQuery
	command := &cobra.Command{
		Use:   "context PATH",
		Short: "List the instructions, decisions and rules that govern a path",
		Args:  takes(1, 1),
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		state, err := a.askForContext()
		if err != nil {
			return err
		}
		query.Path = a.abs(args[0])
		context, err := state.Context(query)
		if err != nil {
			return a.tell(state, workspace.Plan{}, err)
		}
		return answer(a, context, func() string { return views.Governing(state, context) })
	}
	command.Flags().StringVar(&query.Agent, "agent", "", "only the instructions that this `AGENT` loads")
	completeFlag(command, "agent", instructions.AgentNames()...)
	command.Flags().StringVar(&query.Provider, "provider", "", "only the layer's documents for this provider")
	command.Flags().StringVar(&query.Audience, "audience", "", "only the layer's documents for this audience")
	return a.formats(a.withImpact(command))
}

// askForContext reads the sources that govern no path only to learn whether there is a source at all.
func (a *app) askForContext() (*workspace.State, error) {
	w, err := a.open(workspace.Options{Once: true, AllowEmpty: true, Sources: workspace.ContextSources()})
	if err != nil {
		return nil, err
	}
	if len(w.State().Results) == 0 {
		return a.ask()
	}
	return w.State(), nil
}
