package main

import (
	"os"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/cmd/brainwatch/internal/agent"
	"brainwatch/model"
	"brainwatch/model/version"
)

func (a *app) mcpCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the workspace to a coding agent, over MCP on stdio",
		Args:  takes(0, 0),
	}
	const writingTools = "fix, transition, move, promote, rebuild_index, review_start, review_record, review_size, " +
		"task_checkpoint, task_decide, task_ask and task_handover"
	allowWrites := command.Flags().Bool("allow-writes", false, "add the tools "+writingTools)
	poll := command.Flags().Bool("poll", false, "look for changes by polling, where the system sends no events")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if a.dir == "" {
			a.dir = a.clientsProject()
		}
		options, err := a.options(workspace.Options{AllowEmpty: true})
		if err != nil {
			return err
		}
		w, err := workspace.Watch(options, *poll)
		if err != nil {
			return err
		}
		defer w.Close()
		return agent.Serve(command.Context(), w, version.String(), *allowWrites)
	}
	return command
}

// clientsProject is the project that Claude Code names, where the server was started outside it, and else "".
// Within it the working directory counts, which may be a worktree of its own.
func (a *app) clientsProject() string {
	const variable = "CLAUDE_PROJECT_DIR"
	named := os.Getenv(variable)
	if named == "" {
		return ""
	}
	project := a.abs(named)
	if info, err := os.Stat(project); err != nil || !info.IsDir() {
		a.remark("%s names %s, which is no directory; serving the working directory", variable, named)
		return ""
	}
	if model.Within(project, a.abs(".")) {
		return ""
	}
	return project
}
