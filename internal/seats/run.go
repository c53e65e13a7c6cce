// Package seats drives a review unit: it runs a command for each due stage, and hands what that prints to the referee.
// It takes commands only from its caller, and never edits the work tree.
//
// A run keeps nothing that a later one needs. Each step starts from the unit's status, so resuming is running again.
package seats

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	stored "brainwatch/model/review"
)

// Options say how a unit is driven.
type Options struct {
	Unit string
	// Seats are commands for `sh -c`, each as COMMAND or STAGE=COMMAND.
	Seats []string
	// Jobs limits the seats at work at one time, and Timeout each try. Zero is no limit.
	Jobs    int
	Timeout time.Duration
	// Env is the environment of the commands.
	Env []string
	// Progress hears what happens, a line at a time.
	Progress func(line string)
}

// An Outcome is where a run left its unit.
type Outcome struct {
	Status review.Status
	// Reason says why the run ended, if the status does not.
	Reason string
	// Reports are those of the spec review, when the run paused for them.
	Reports []Report
}

// A Report is what a seat wrote for a person.
type Report struct{ Stage, Text string }

// A pause is an error that ends a run in good order, because a person is needed.
type pause string

func (p pause) Error() string { return string(p) }

type run struct {
	Options
	w        *workspace.Workspace
	commands commands
	// unstored holds each stage's last result that was not stored, so that its next try keeps the findings.
	unstored map[string][]byte
}

// Run drives a unit until it is accepted or a person is needed.
func Run(ctx context.Context, w *workspace.Workspace, options Options) (Outcome, error) {
	if options.Jobs < 0 || options.Timeout < 0 {
		return Outcome{}, errors.New("--jobs and --timeout cannot be negative; 0 is no limit")
	}
	r := &run{Options: options, w: w, unstored: map[string][]byte{}}
	_, err := r.status()
	if err != nil {
		return Outcome{}, err
	}
	r.commands, err = parseCommands(r.Seats, review.StagesOf(r.view(), r.Unit))
	if err != nil {
		return Outcome{}, err
	}
	lock := flock.New(filepath.Join(r.root(), ".run-"+r.Unit+".lock"))
	isFree, err := lock.TryLock()
	if err != nil {
		return Outcome{}, err
	} else if !isFree {
		return Outcome{}, checks.Refuse("another `review run` is driving %s", r.Unit)
	}
	defer func() { _ = lock.Unlock() }()

	var outcome Outcome
	outcome.Reports, err = r.drive(ctx)
	if reason, isPause := errors.AsType[pause](err); isPause {
		outcome.Reason, err = string(reason), nil
	}
	err = errors.Join(err, r.markRunning(nil))
	if err == nil {
		outcome.Status, err = r.status()
	}
	return outcome, err
}

func (r *run) drive(ctx context.Context) ([]Report, error) {
	reviewedSpec := false
	for {
		r.w.Sync()
		status, err := r.status()
		switch {
		case err != nil || len(status.Next) == 0 || len(status.Problems) > 0:
			return nil, err // a stored file with an error is for a person: a new result would replace its findings
		case reviewedSpec && status.State != review.SpecReview:
			return r.specReports(), pause("the spec review is in: read its reports, then run again to go on")
		case status.State == review.Sizing:
			r.say("size: measuring")
			err = r.apply(review.Measure(r.Unit, new(review.Size)))
		default:
			reviewedSpec = status.State == review.SpecReview
			err = r.fill(ctx, status)
		}
		if err != nil {
			return nil, err
		}
	}
}

// fill gives the due stages one try. Readers go first, so that with one job none meets a writer's unfinished work.
func (r *run) fill(ctx context.Context, status review.Status) error {
	due := slices.DeleteFunc(slices.Clone(status.Next), func(stage string) bool { return r.commands.of(stage) == "" })
	if len(due) == 0 {
		return pause("no --seat gives a command for " + checks.Some(status.Next))
	}
	if isWriter(due[0]) {
		due = append(due[1:], due[0])
	}
	before, err := r.look()
	if err != nil {
		return err
	}
	if len(due) == 1 || r.Jobs == 1 {
		return r.fillAlone(ctx, due[0], before)
	}
	return r.fillTogether(ctx, due, before)
}

func isWriter(stage string) bool {
	return stage == stored.Implement || stage == stored.Fix || stage == stored.Amend
}

func (r *run) specReports() (reports []Report) {
	for _, stage := range []string{stored.GapFinder, stored.Soundness} {
		reports = append(reports, Report{stage, review.SpecReport(r.view(), r.Unit, stage)})
	}
	return reports
}

func (r *run) root() string                   { return review.Root(r.w.Dir()) }
func (r *run) view() checks.View              { return r.w.View(review.Name, r.root()) }
func (r *run) status() (review.Status, error) { return review.StatusOf(r.view(), r.Unit) }

func (r *run) isDue(stage string) bool {
	status, err := r.status()
	return err == nil && slices.Contains(status.Next, stage)
}

func (r *run) apply(action checks.Action) error {
	plan, err := r.w.Apply(workspace.Act(review.Name, r.root(), action, nil))
	for _, remark := range plan.Remarks {
		r.say("%s", remark)
	}
	return err
}

func (r *run) markRunning(stages []string) error {
	return r.apply(review.MarkRunning(r.Unit, os.Getpid(), stages))
}

func (r *run) say(format string, args ...any) {
	if r.Progress != nil {
		r.Progress(fmt.Sprintf(format, args...))
	}
}
