package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/layer/task"
	"brainwatch/model/layer/state"
	"brainwatch/views"
)

func (a *app) taskLogCommand() *cobra.Command {
	var query task.LogQuery
	var rotate bool
	command := &cobra.Command{
		Use:   "log",
		Short: "Show the events of the layer's ledger, or rotate it",
		Args:  takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			filtered := slices.ContainsFunc([]string{"task", "event", "since", "limit"}, command.Flags().Changed)
			switch {
			case rotate && filtered:
				return errors.New("--rotate takes no --task, --event, --since or --limit")
			case rotate:
				return a.actOnTask(task.Rotate(), nil)
			}
			return a.showTaskLog(query)
		},
	}
	flags := command.Flags()
	flags.StringVar(&query.Task, "task", "", "only the events of the task with this `ID`")
	flags.StringVar(&query.Event, "event", "", "only the events of this `NAME`, such as task.started")
	flags.StringVar(&query.Since, "since", "", "only the events since `WHEN`: 90m, 2h, 7d or a time")
	flags.IntVar(&query.Limit, "limit", 20, "show the last `N` events; 0 is all")
	flags.BoolVar(&rotate, "rotate", false, "move the oldest events to an archive, down to the policy's cap")
	completeFlag(command, "event", state.EventNames...)
	return a.writes(command)
}

func (a *app) showTaskLog(query task.LogQuery) error {
	_, current, err := a.askTask()
	if err != nil {
		return err
	}
	log, err := task.ReadLog(current.View, query)
	if err != nil {
		return err
	}
	if len(log.Skipped) > 0 && a.format == formatHuman {
		a.remark("left out the malformed lines of the ledger: %s", checks.Some(views.Each(log.Skipped, strconv.Itoa)))
	}
	return answer(a, log, func() string { return views.TaskLog(log) })
}

func (a *app) taskSearchCommand() *cobra.Command {
	var kinds []string
	command := &cobra.Command{
		Use:   "search TEXT",
		Short: "Find a text in handovers, checkpoints, decisions, questions, prompts and the ledger",
		Args:  takes(1, -1),
		RunE: func(_ *cobra.Command, args []string) error {
			_, current, err := a.askTask()
			if err != nil {
				return err
			}
			matches, err := task.Search(current, strings.Join(args, " "), kinds)
			if err != nil {
				return err
			}
			found := views.TaskMatches{Matches: matches}
			return answer(a, found, found.Human)
		},
	}
	command.Flags().StringSliceVar(&kinds, "kind", nil, "only in this `KIND`: "+checks.OneOf(task.SearchKinds()))
	completeFlag(command, "kind", task.SearchKinds()...)
	return a.formats(command)
}
