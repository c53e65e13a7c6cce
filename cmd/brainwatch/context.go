package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) contextCommand() *cobra.Command {
	var reader layer.Reader
	command := &cobra.Command{
		Use:   "context PATH",
		Short: "List the layer's documents that apply to a path, in order",
		Args:  takes(1, 1),
	}
	command.RunE = func(_ *cobra.Command, args []string) error {
		state, err := a.ask(layer.Name)
		if err != nil {
			return err
		}
		target := a.abs(args[0])
		context, err := layer.ContextOf(layer.Nearest(state.Views(layer.Name), target), target, reader)
		if err != nil {
			return a.tell(state, workspace.Plan{}, err)
		}
		return answer(a, context, func() string { return views.Context(context) })
	}
	command.Flags().StringVar(&reader.Provider, "provider", "", "only the documents for this provider")
	command.Flags().StringVar(&reader.Audience, "audience", "", "only the documents for this audience")
	return a.formats(command)
}
