package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) edgesCommand() *cobra.Command {
	var kind, direction string
	var depth int
	command := &cobra.Command{
		Use:               "edges ID",
		Short:             "List or draw an artifact's neighbours",
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeFirstID,
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		filter, err := workspace.NewEdgeFilter(kind, direction)
		if err != nil {
			return err
		} else if depth < 1 {
			return errors.New("--depth must be 1 or more")
		}
		state, err := a.ask()
		if err != nil {
			return err
		}
		centre, err := state.Resolve(args[0])
		if err != nil {
			return err
		}
		spokes := state.Neighbourhood(centre, filter, depth)
		return answer(a, views.NewEdges(centre, spokes), map[string]func() string{
			formatHuman: func() string { return views.EdgeTable(centre, spokes) },
			"mermaid":   views.Draw(centre, spokes).Mermaid,
			"dot":       views.Draw(centre, spokes).Dot,
		}[a.format])
	}
	command.Flags().StringVar(&kind, "kind", "", "only edges of this kind")
	command.Flags().StringVar(&direction, "direction", "both", "outgoing, incoming or both")
	command.Flags().IntVar(&depth, "depth", 1, "follow edges up to `N` steps away")
	completeFlag(command, "direction", "outgoing", "incoming", "both")
	return a.formats(command, "mermaid", "dot")
}
