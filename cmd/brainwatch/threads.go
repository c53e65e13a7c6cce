package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"brainwatch/checks/brain"
	"brainwatch/model/dates"
	"brainwatch/views"
)

func (a *app) threadsCommand() *cobra.Command {
	var query brain.ThreadQuery
	command := &cobra.Command{Use: "threads", Short: "List the brain's threads", Args: takes(0, 0)}
	command.RunE = func(*cobra.Command, []string) error {
		if query.HasPR && query.NoPR {
			return errors.New("--has-pr and --no-pr exclude each other")
		} else if query.Limit < 0 {
			return errors.New("--limit cannot be negative")
		}
		state, err := a.ask(brain.Name)
		if err != nil {
			return err
		}
		selected, err := query.Select(state.Views(brain.Name))
		if err != nil {
			return err
		}
		threads := views.NewThreads(state, selected)
		return answer(a, threads, map[string]func() string{
			formatHuman: threads.Table,
			"table":     threads.Table,
			"csv":       threads.CSV,
			"yaml":      threads.YAML,
			"paths":     threads.Paths,
		}[a.format])
	}
	flags := command.Flags()
	flags.StringSliceVar(&query.Statuses, "status", nil, "only with one of these statuses")
	flags.StringSliceVar(&query.Maturities, "maturity", nil, "only with one of these maturities")
	flags.StringVar(&query.Owner, "owner", "", "only with this owner")
	flags.StringVar(&query.Assigned, "assigned", "", "only with this name in assigned_to")
	flags.StringVar(&query.Domain, "domain", "", "only with a tree_domain at or below this one")
	flags.Func("modified-before", "only if the last activity is before `TIME`", intoTime(&query.ModifiedBefore))
	flags.Func("modified-after", "only if the last activity is after `TIME`", intoTime(&query.ModifiedAfter))
	flags.BoolVar(&query.HasPR, "has-pr", false, "only with an entry in tree_prs")
	flags.BoolVar(&query.NoPR, "no-pr", false, "only without one")
	flags.BoolVar(&query.IncludeArchived, "include-archived", false, "list archived threads too")
	flags.StringVar(&query.Sort, "sort", "index", "order: "+strings.Join(brain.ThreadSorts, ", "))
	flags.IntVar(&query.Limit, "limit", 0, "at most `N` threads")
	completeFlag(command, "sort", brain.ThreadSorts...)
	a.completeStatusFlag(command)
	return a.formats(command, "table", "csv", "yaml", "paths")
}

func intoTime(target *time.Time) func(string) error {
	return func(text string) error {
		parsed, ok := dates.Parse(text)
		if !ok {
			return fmt.Errorf("%q is no date such as 2026-04-22", text)
		}
		*target = parsed
		return nil
	}
}
