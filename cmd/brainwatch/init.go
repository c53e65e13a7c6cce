package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

func (a *app) initCommand() *cobra.Command {
	names := workspace.Arguments(checks.InitKind)
	return a.writes(&cobra.Command{
		Use:       "init [" + strings.Join(names, "|") + "]",
		Short:     "Write a minimal valid source, a " + names[0] + " by default",
		Args:      takes(0, 1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := a.open(workspace.Options{AllowEmpty: true})
			if err != nil {
				return err
			}
			return a.create(w, workspace.Init(append(args, names[0])[0]))
		},
	})
}
