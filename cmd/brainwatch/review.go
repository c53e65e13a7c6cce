package main

import (
	"errors"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) reviewCommand() *cobra.Command {
	return group("review", "Referee the loop of implementing, reviewing and verifying",
		a.reviewPrompt(), a.reviewRun(),
		a.reviewStart(), a.reviewStatus(), a.reviewRecord(), a.reviewSize(), a.reviewAnswer(), a.reviewSchema(),
		a.reviewReport(), a.reviewStop(), a.reviewArchive(),
	)
}

// onReview opens the review units for a command. A refusal with findings is shown as the usual report.
func (a *app) onReview(run func(w *workspace.Workspace, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		w, err := a.open(workspace.Options{Sources: []string{review.Name}, AllowEmpty: true})
		if err != nil {
			return err
		}
		err = run(w, args)
		if refusal, refused := errors.AsType[*checks.Refusal](err); refused && len(refusal.Findings) > 0 {
			report := workspace.Report{State: w.State(), Selected: refusal.Findings}
			a.remark("%v", err)
			return a.report(report, false, func() string { return views.Human(report, a.ink()) })
		}
		return err
	}
}

func (a *app) reviewStatus() *cobra.Command {
	command := &cobra.Command{
		Use: "status [UNIT]", Short: "Derive where a unit stands, and what is next",
		Args: takes(0, 1), ValidArgsFunction: a.completeUnit,
	}
	check := command.Flags().Bool("check", false, "exit 1 unless the unit is accepted, as the commit that HEAD is")
	stage := command.Flags().String("for", "", "print only what the seat of `STAGE` may see")
	completeFlag(command, "for", review.Stages...)
	command.MarkFlagsMutuallyExclusive("check", "for")
	command.RunE = a.onReview(func(w *workspace.Workspace, args []string) error {
		switch {
		case *stage == "":
			return a.showUnits(w, args, *check)
		case len(args) == 0:
			return errors.New("--for needs a unit")
		}
		brief, err := review.BriefFor(w.ReviewView(), args[0], *stage)
		if err != nil {
			return err
		}
		return views.JSON(a.stdout, brief)
	})
	return a.formats(command)
}

func (a *app) showUnits(w *workspace.Workspace, named []string, check bool) error {
	view, names := w.ReviewView(), named
	if len(named) == 0 {
		names = review.Units(view)
	}
	var verdict error
	if check && len(names) == 0 {
		verdict = checks.Refuse("no unit is under review, so none is accepted")
	}
	all := views.ReviewUnits{Units: []views.ReviewStatus{}}
	for _, name := range names {
		status, err := review.StatusOf(view, name)
		if err != nil {
			return err
		}
		all.Units = append(all.Units, views.NewReviewStatus(w.State(), status))
		if len(status.Problems) > 0 {
			verdict = errSaid
		} else if check {
			verdict = errors.Join(verdict, review.Mergeable(view, status))
		}
	}
	if len(named) == 0 {
		return errors.Join(verdict, answer(a, all, all.Human))
	}
	return errors.Join(verdict, answer(a, all.Units[0], all.Units[0].Human))
}

// actOnUnit performs an action, and prints the unit's status; under --dry-run, the diff.
func (a *app) actOnUnit(w *workspace.Workspace, unit string, action checks.Action, values checks.Values) error {
	plan, err := a.perform(w, w.ReviewJob(action, values))
	if err != nil {
		return err
	} else if a.dryRun {
		return a.tell(w.State(), plan, nil)
	}
	status, err := review.StatusOf(w.ReviewView(), unit)
	if err != nil {
		return err
	}
	shown := views.NewReviewStatus(w.State(), status)
	return answer(a, shown, shown.Human)
}

// unwritten is the diff that follows a command's own answer under --dry-run.
func (a *app) unwritten(w *workspace.Workspace, plan workspace.Plan) string {
	if !a.dryRun || plan.Change.Empty() {
		return ""
	}
	return "\nNothing was stored. Without --dry-run:\n" + a.outcome(w.State(), plan)
}

func (a *app) reviewAnswer() *cobra.Command {
	command := &cobra.Command{
		Use: "answer UNIT QUESTION CHOICE", Short: "Answer an open question",
		Args: takes(3, 3), ValidArgsFunction: a.completeUnit,
	}
	note := command.Flags().String("note", "", "a note for the next seat")
	command.RunE = a.onReview(func(w *workspace.Workspace, args []string) error {
		values := checks.Values{review.ChoiceInput: args[2], review.NoteInput: *note}
		return a.actOnUnit(w, args[0], review.Answer(args[0], args[1]), values)
	})
	return a.writes(command)
}

func (a *app) reviewSize() *cobra.Command {
	return a.writes(&cobra.Command{
		Use: "size UNIT", Short: "Weigh the code against the spec, and store that when it is due",
		Args: takes(1, 1), ValidArgsFunction: a.completeUnit,
		RunE: a.onReview(func(w *workspace.Workspace, args []string) error {
			var size review.Size
			plan, err := a.perform(w, w.ReviewJob(review.Measure(args[0], &size), nil))
			if err == nil {
				err = answer(a, size, func() string { return views.ReviewSize(size) + a.unwritten(w, plan) })
			}
			if err == nil && size.OverLimit() {
				return errSaid
			}
			return err
		}),
	})
}

func (a *app) reviewSchema() *cobra.Command {
	return a.formats(&cobra.Command{
		Use: "schema STAGE", Short: "Print the JSON Schema of a stage's result; `lens` gives an added lens's",
		Args: takes(1, 1), ValidArgs: review.Stages,
		RunE: func(_ *cobra.Command, args []string) error {
			schema, err := review.SchemaOf(args[0])
			if err != nil {
				return err
			}
			return views.JSON(a.stdout, schema)
		},
	})
}
