package seats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/model"
	stored "brainwatch/model/review"
)

const (
	// maxCause bounds a refusal, which is stored and shown, and maxEcho the result that goes back with it.
	maxCause = 8 << 10
	maxEcho  = 256 << 10
)

// A try is one run of a seat's command.
type try struct {
	stage string
	// result is the object that it printed, and fault why it is refused before the referee sees that.
	result []byte
	fault  string
	took   time.Duration
	left   tree
	// err is a failure of the run, for which no seat is blamed.
	err error
}

func (t *try) document() *stored.Document {
	return stored.Parse(model.File{Path: t.stage + ".json", Data: t.result}).(*stored.Document)
}

func (t *try) isHardFlagged() bool { return t.document().HardFlagged() }

// tryAll runs stages side by side, and hands over each try as it ends. No command is running when it returns.
func (r *run) tryAll(ctx context.Context, stages []string, each func(*try) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	ended := make(chan *try, len(stages))
	var running []string
	for waiting := stages; len(waiting)+len(running) > 0; {
		starting := waiting[:min(len(waiting), cmp.Or(r.Jobs, len(stages))-len(running))]
		waiting, running = waiting[len(starting):], append(running, starting...)
		for _, stage := range starting {
			prompt, err := r.prompt(stage)
			if err != nil {
				return err
			}
			r.say("%s: running", stage)
			workers.Go(func() { ended <- r.try(ctx, stage, prompt) })
		}
		if len(starting) > 0 {
			if err := r.markRunning(running); err != nil {
				return err
			}
		}
		t := <-ended
		running = slices.DeleteFunc(running, func(stage string) bool { return stage == t.stage })
		err := cmp.Or(ctx.Err(), t.err)
		if err == nil {
			err = each(t)
		}
		if err == nil && r.isDue(t.stage) { // a stage that is in no longer shows as running
			err = r.markRunning(running)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) tryAlone(ctx context.Context, stage string) (only *try, err error) {
	err = r.tryAll(ctx, []string{stage}, func(t *try) error {
		only = t
		return nil
	})
	return only, err
}

func (r *run) try(ctx context.Context, stage, prompt string) *try {
	t, began := &try{stage: stage}, time.Now()
	command := process{
		script: r.commands.of(stage), dir: r.w.Dir(), stdin: prompt, timeout: r.Timeout,
		env: slices.Concat(r.Env, []string{"BRAINWATCH_STAGE=" + stage}),
	}
	output, fault, err := command.run(ctx)
	if err != nil {
		t.err = fmt.Errorf("the command for %s cannot be started: %w", stage, err)
		return t
	}
	t.took = time.Since(began).Round(100 * time.Millisecond)
	t.result, t.fault = lastObject(output)
	t.fault = cmp.Or(fault, t.fault)
	t.left, t.err = r.look()
	return t
}

// prompt adds to a stage's prompt what its earlier tries have left.
func (r *run) prompt(stage string) (string, error) {
	prompt, err := r.w.ReviewPrompt(r.Unit, stage)
	if err != nil {
		return "", err
	}
	if cause := review.LastRefusal(r.view(), r.Unit, stage); cause != "" {
		prompt += "\n## Your last try was refused\n\n" + cause + "\n\nMend that, and print the whole result again.\n"
	}
	if result := r.unstored[stage]; result != nil {
		prompt += "\n## Your last result\n\nIt was not stored. Keep each of its findings that still holds.\n\n" +
			string(result) + "\n"
	}
	if !isWriter(stage) {
		return prompt, nil
	}
	status, err := r.status()
	if err != nil {
		return "", err
	}
	now, err := r.look()
	if start := (tree{head: status.Snapshot}); err == nil && !now.equals(start) {
		prompt += fmt.Sprintf(unfinishedWork, now.since(start), start.head)
	}
	return prompt, err
}

const unfinishedWork = `
## The work tree is not at the start

An earlier try may have left work: %s.
Look at it, discard nothing, and go on from there. Your startSha is still %s.
`

func (r *run) keep(t *try) {
	if t.result != nil && len(t.result) <= maxEcho {
		r.unstored[t.stage] = t.result
	}
}

// settleAll puts hard flags last, since no result can be stored after one.
func (r *run) settleAll(tries []*try) error {
	var plain, flagged []*try
	for _, t := range tries {
		if t.isHardFlagged() {
			flagged = append(flagged, t)
		} else {
			plain = append(plain, t)
		}
	}
	for _, t := range append(plain, flagged...) {
		if err := r.settle(t); err != nil {
			return err
		}
	}
	return nil
}

// settle stores a try's result, or counts its refusal.
func (r *run) settle(t *try) error {
	cause := t.fault
	if cause == "" {
		record := &review.Record{Unit: r.Unit, Stage: t.stage, Data: t.result, Dir: r.w.Dir(), File: t.stage}
		err := r.apply(record.Action())
		if err == nil {
			delete(r.unstored, t.stage)
			r.say("%s: in after %v%s", t.stage, t.took, listedIDs(record.IDs))
			return nil
		}
		refusal, refused := errors.AsType[*checks.Refusal](err)
		if !refused || len(refusal.Findings) == 0 {
			return err
		}
		cause = causeOf(refusal)
	}
	cause = shortened(cause, maxCause)
	r.keep(t)
	r.say("%s: refused after %v: %s", t.stage, t.took, strings.ReplaceAll(cause, "\n", "; "))
	if !r.isDue(t.stage) && t.result != nil {
		r.say("%s: no longer due, so here is its result: %s", t.stage, excerpt(t.result, maxEcho))
	}
	return r.apply(review.CountRefusalFor(r.Unit, t.stage, cause))
}

func listedIDs(ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return ", with " + checks.Some(ids)
}

func causeOf(refusal *checks.Refusal) string {
	var lines []string
	for _, finding := range refusal.Findings {
		lines = append(lines, fmt.Sprintf("[%s] %s", finding.Code, finding.Message))
	}
	return strings.Join(lines, "\n")
}
