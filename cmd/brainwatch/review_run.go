package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/seats"
	"brainwatch/views"
)

func (a *app) reviewRun() *cobra.Command {
	options := seats.Options{Progress: func(line string) { a.remark("%s", line) }}
	command := &cobra.Command{
		Use: "run UNIT", Short: "Fill the due seats with your commands, until the unit is accepted or needs a person",
		Args: takes(1, 1), ValidArgsFunction: a.completeUnit,
	}
	command.RunE = a.onReview(func(w *workspace.Workspace, args []string) error {
		options.Unit, options.Env = args[0], os.Environ()
		outcome, err := seats.Run(command.Context(), w, options)
		if err != nil {
			return err
		}
		if outcome.Reason != "" {
			a.remark("%s", outcome.Reason)
		}
		if outcome.Status.State != review.Accepted || len(outcome.Status.Problems) > 0 {
			err = errSaid
		}
		status := views.NewReviewStatus(w.State(), outcome.Status)
		return errors.Join(answer(a, status, func() string { return seatReports(outcome) + status.Human() }), err)
	})
	flags := command.Flags()
	flags.StringArrayVar(&options.Seats, "seat", nil,
		"a shell `COMMAND` that reads a prompt and prints a result; as STAGE=COMMAND, for that stage alone")
	flags.IntVar(&options.Jobs, "jobs", 0, "run at most `N` seats at a time (default: all that are due)")
	flags.DurationVar(&options.Timeout, "timeout", 30*time.Minute, "refuse a try that takes longer; 0 is no limit")
	return a.formats(command)
}

func seatReports(outcome seats.Outcome) (text string) {
	for _, report := range outcome.Reports {
		text += report.Stage + "\n" + views.Indent(views.CleanLines(report.Text)+"\n", "  ") + "\n"
	}
	return text
}
