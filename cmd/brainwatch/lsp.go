package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/cmd/brainwatch/internal/lsp"
	"brainwatch/model/version"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve the workspace to an editor, as a language server on stdio",
		Args:  takes(0, 0),
	}
	command.Flags().Bool("stdio", true, "talk on stdin and stdout; always so, but some editors pass it")
	poll := command.Flags().Bool("poll", false, "look for changes by polling, where the system sends no events")
	command.RunE = func(command *cobra.Command, _ []string) error {
		options, err := a.options(workspace.Options{})
		if err != nil {
			return err
		}
		served := lsp.Options{Workspace: options, Pinned: a.dir != "", Poll: *poll, Version: version.String()}
		err = lsp.Serve(command.Context(), a.stdin, a.stdout, served)
		if errors.Is(err, lsp.ErrNoShutdown) {
			return &checks.Refusal{Message: err.Error()}
		}
		return err
	}
	return command
}
