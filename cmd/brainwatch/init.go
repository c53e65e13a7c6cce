package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/kinds"
	"brainwatch/checks/workspace"
)

func (a *app) initCommand() *cobra.Command {
	isKind := func(name string) bool { return name == kinds.InitArgument }
	names := slices.DeleteFunc(workspace.Arguments(checks.InitKind), isKind)
	command := a.writes(&cobra.Command{
		Use:       "init [" + strings.Join(names, "|") + "]",
		Short:     "Write a minimal valid source, a " + names[0] + " by default",
		Args:      takes(0, 1),
		ValidArgs: names,
		RunE: func(_ *cobra.Command, args []string) error {
			if slices.Contains(args, kinds.Name) {
				return fmt.Errorf("kinds are declared one by one: `brainwatch init %s NAME DIR`", kinds.InitArgument)
			}
			w, err := a.open(workspace.Options{AllowEmpty: true})
			if err != nil {
				return err
			}
			return a.create(w, workspace.Init(append(args, names[0])[0]))
		},
	})
	command.AddCommand(a.initKindCommand())
	return command
}

func (a *app) initKindCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:   kinds.InitArgument + " NAME DIR",
		Short: "Declare a kind of your own, inferred from the Markdown files below DIR",
		Args:  takes(2, 2),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return nil, cobra.ShellCompDirectiveFilterDirs
			}
			return nil, noFiles
		},
		RunE: func(_ *cobra.Command, args []string) error {
			w, err := a.open(workspace.Options{AllowEmpty: true})
			if err != nil {
				return err
			}
			return a.create(w, workspace.DeclareKind(args[0], a.abs(args[1])))
		},
	})
}
