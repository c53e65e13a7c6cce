package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

const (
	formatMarkdown = "markdown"
	failOnWeakened = "weakened"
)

func (a *app) changesCommand() *cobra.Command {
	var span workspace.Span
	var failOn string
	var all bool
	var severity checks.Severity
	command := &cobra.Command{
		Use:   "changes",
		Short: "Say what an edit, a commit or a pull request did to the memory",
		Long: "" +
			"changes compares HEAD with the working tree, and says what is weakened, which findings are new or\n" +
			"resolved, which artifacts changed, and which invariant records the change implicates.\n\n" +
			"Exit status: 1 on a new error, and with --fail-on weakened also if anything is weakened.",
		Args: takes(0, 0),
	}
	flags := command.Flags()
	command.RunE = func(*cobra.Command, []string) error {
		switch {
		case flags.Changed("fail-on") && failOn != failOnWeakened:
			return fmt.Errorf("--fail-on is %q, not %q", failOnWeakened, failOn)
		case flags.Changed("since") && span.Since == "", flags.Changed("range") && span.Range == "":
			return errors.New("--since and --range need a revision, and this one is empty")
		}
		changes, err := a.changes(span)
		if err == nil {
			changes = changes.AtLeast(severity)
			err = a.printChanges(changes, all)
		}
		if err == nil && !changes.Passes(failOn == failOnWeakened) {
			return errSaid
		}
		return err
	}
	flags.StringVar(&span.Since, "since", "", "compare with the merge base of `REV` and HEAD")
	flags.StringVar(&span.Range, "range", "", "judge the commits `A..B`, or one commit")
	flags.BoolVar(&span.Staged, "staged", false, "judge the index, not the working tree")
	flags.StringVar(&failOn, "fail-on", "", "with the value weakened, also exit 1 if anything is weakened")
	flags.BoolVar(&all, "all", false, "show the implicated records of every tier")
	severityFlag(command, &severity)
	completeFlag(command, "fail-on", failOnWeakened)
	return a.formats(command, formatMarkdown)
}

func (a *app) changes(span workspace.Span) (workspace.Changes, error) {
	w, err := a.open(workspace.Options{Once: true, AllowEmpty: true})
	if err != nil {
		return workspace.Changes{}, err
	}
	comparison, err := w.Compare(span)
	if err != nil {
		return workspace.Changes{}, err
	}
	return comparison.Changes(), nil
}

func (a *app) printChanges(changes workspace.Changes, all bool) error {
	switch a.format {
	case formatJSON:
		return views.JSON(a.stdout, views.NewChanges(changes))
	case formatMarkdown:
		return a.print(views.MarkdownChanges(changes, all))
	}
	return a.print(views.HumanChanges(changes, all, a.ink()))
}
