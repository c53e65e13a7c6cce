package main

import (
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/layer/task"
	"brainwatch/model/layer/state"
	"brainwatch/views"
)

func (a *app) taskStartCommand() *cobra.Command {
	var start task.Start
	var scope []string
	command := &cobra.Command{
		Use:               "start TITLE --scope PATH[,PATH…]",
		Short:             "Begin a task that may touch only some files and directories",
		Args:              takes(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			start.Title = args[0]
			for _, entries := range scope {
				start.Scope = append(start.Scope, strings.Split(entries, ",")...)
			}
			return a.actOnTask(start.Action(), nil)
		},
	}
	flags := command.Flags()
	// A StringSlice would read the value as CSV, and drop all after a line break.
	flags.StringArrayVar(&scope, "scope", nil, "the `PATHS` that it may touch, from the directory that holds .ai/")
	flags.StringVar(&start.Profile, "profile", "", "the profile's `NAME` (default: the policy's)")
	flags.StringSliceVar(&start.Requires, "requires", nil, "the `NAMES` of what it owes before it is completed")
	flags.StringVar(&start.Owner, "owner", "", "`WHO` does the work (default: the actor)")
	completeFlag(command, "requires", state.ObligationNames...)
	completeFlagWith(command, "profile", a.completeProfiles)
	return a.writes(command)
}

func (a *app) completeProfiles(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	_, current, err := a.askTask()
	if err != nil {
		return nil, noFiles
	}
	return current.ProfileNames(), noFiles
}

func (a *app) taskCheckCommand() *cobra.Command {
	var all, warningsAsErrors bool
	command := &cobra.Command{
		Use:   "check",
		Short: "Say whether the task keeps to its scope, and what stands in its way",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			opened, current, err := a.askTask()
			if err != nil {
				return err
			}
			report, err := opened.CheckTask(current, all)
			if err != nil {
				return err
			}
			human := func() string { return views.HumanTaskCheck(report, a.ink()) }
			verdict := views.NewTaskCheck(report, warningsAsErrors)
			if err := answer(a, verdict, human); err != nil || verdict.OK {
				return err
			}
			return errSaid
		},
	}
	command.Flags().BoolVar(&all, "all", false, "add the layer's other findings")
	command.Flags().BoolVar(&warningsAsErrors, "warnings-as-errors", false, "exit 1 on warnings too")
	return a.formats(command)
}
