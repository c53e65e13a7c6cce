package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/cmd/brainwatch/internal/agent"
)

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the workspace to a coding agent, over MCP on stdio",
		Args:  takes(0, 0),
	}
	const writingTools = "fix, transition, move, rebuild_index and review_record"
	allowWrites := command.Flags().Bool("allow-writes", false, "add the tools "+writingTools)
	poll := command.Flags().Bool("poll", false, "look for changes by polling, where the system sends no events")
	command.RunE = func(command *cobra.Command, _ []string) error {
		options, err := a.options(workspace.Options{AllowEmpty: true})
		if err != nil {
			return err
		}
		w, err := workspace.Watch(options, *poll)
		if err != nil {
			return err
		}
		defer w.Close()
		return agent.Serve(command.Context(), w, buildVersion(), *allowWrites)
	}
	return command
}
