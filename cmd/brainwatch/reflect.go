package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/vault"
	"brainwatch/views"
)

func windowFlags(command *cobra.Command) *vault.Windows {
	windows := vault.DefaultWindows
	days := func(value *int, name, usage string) { command.Flags().IntVar(value, name, *value, usage) }
	days(&windows.Recent, "window-days", "what is at most `N` days old is recent")
	days(&windows.StaleDesign, "min-days-stale-design", "an undecided design is stale after `N` days")
	days(&windows.StaleArc, "min-days-stale-arc", "an open arc is stale after `N` quiet days")
	return &windows
}

func (a *app) reflectCommand() *cobra.Command {
	command := &cobra.Command{Use: "reflect", Short: "Show the vault's momentum and gaps", Args: takes(0, 0)}
	windows := windowFlags(command)
	command.RunE = func(*cobra.Command, []string) error {
		if err := windows.Validate(); err != nil {
			return err
		}
		state, err := a.ask(vault.Name)
		if err != nil {
			return err
		}
		reflection := vault.Reflect(*windows, state.Views(vault.Name)...)
		return answer(a, reflection, func() string { return views.Reflection(reflection) })
	}
	return a.formats(command)
}
