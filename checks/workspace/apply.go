package workspace

import (
	"errors"
	"reflect"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/store"
)

// A Job is a write that can be planned any number of times, on the files as they are then.
type Job struct {
	run func(p *planner) error
}

// A Plan is what a Job would do, or did.
type Plan struct {
	// Entry is the ledger's line. It has an ID once the plan is applied.
	Entry  store.Entry
	Change model.Change
	// Remarks are what the person should hear besides.
	Remarks []string
	// Checks are the pre-flights of the plan's transitions.
	Checks []Check
	// Accepted are the proposals that the plan applies, and Fixed the repairs.
	Accepted []Offer
	Fixed    []Repair
	// Moved is set by a move of an artifact.
	Moved *Moved
	// Made is set by a `new`: its files by absolute path, with the artifact's first.
	Made []string

	home    string   // whose lock and ledger serve the write, if not the workspace's
	outside []string // files beyond the roots that the person named

	recovered []string // the store's part of Remarks
}

// Applied reports whether the plan was committed.
func (p Plan) Applied() bool { return p.Entry.ID != 0 }

// Idle reports whether there is nothing to write or record.
func (p Plan) Idle() bool {
	return p.Change.Empty() && len(p.Entry.Marks) == 0 && p.Entry.Undoes == 0
}

// ErrNotAsShown means that the files changed between a preview and its key, so nothing was written.
var ErrNotAsShown = &checks.Refusal{Message: "the files changed since the preview, so nothing was written"}

// Preview plans a job and writes nothing. A refused plan still holds its pre-flights.
func (w *Workspace) Preview(job Job) (Plan, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.plan(job, w.site.Clock())
}

func (w *Workspace) plan(job Job, now time.Time) (Plan, error) {
	p := w.newPlanner(now.UTC().Truncate(time.Second))
	p.plan.home, p.plan.Entry.Time = w.Dir(), p.now
	err := job.run(p)
	p.plan.Change = p.files.Change()
	p.reportUnfollowed()
	for i, edit := range p.plan.Change.Edits {
		p.plan.Change.Edits[i].Sealed = w.State().Sealed(edit.Path)
	}
	if err == nil && p.plan.Entry.Undoes == 0 {
		err = store.CheckNames(p.plan.Change)
	}
	if err == nil && w.disk.isReal() {
		err = w.writer.refuseTrackedLinks(p.plan)
	}
	return p.plan, refusalFor(err)
}

func refusalFor(err error) error {
	if errors.Is(err, store.ErrRefused) {
		return &checks.Refusal{Message: err.Error()}
	}
	return err
}

// Apply waits for the lock, plans the job again, and commits that plan.
func (w *Workspace) Apply(job Job) (Plan, error) {
	const attempts = 5
	var notes []string
	for attempt := 1; ; attempt++ {
		plan, err := w.writer.applyOnce(job, nil)
		plan.Remarks = slices.Concat(notes, plan.Remarks)
		notes = append(notes, plan.recovered...)
		if !isRace(err) {
			return plan, err
		}
		if attempt == attempts {
			return plan, checks.Refuse("nothing was written, because another program keeps writing: %v", err)
		}
		w.Sync()
	}
}

// ApplyShown commits a job only if it still comes to the plan that a person saw.
func (w *Workspace) ApplyShown(job Job, shown Plan) (Plan, error) {
	plan, err := w.writer.applyOnce(job, &shown)
	if isRace(err) {
		w.Sync()
		return plan, ErrNotAsShown
	}
	return plan, err
}

// Recover is the job that only settles an interrupted write, as every job does first.
func Recover() Job { return Job{func(*planner) error { return nil }} }

// AwaitWrite returns once no write is under way.
func (w *Workspace) AwaitWrite() {
	w.mu.Lock()
	defer w.mu.Unlock()
}

// SetAside lists the versions of files that wait in the store for a person to look at them.
func (s *State) SetAside() []string { return store.Open(s.Dir).SetAside() }

// Same reports whether two plans write the same, with the same pre-flights.
func (p Plan) Same(other Plan) bool {
	return reflect.DeepEqual(p.Change, other.Change) && reflect.DeepEqual(p.Checks, other.Checks) &&
		reflect.DeepEqual(p.Entry.Marks, other.Entry.Marks) && p.Entry.Undoes == other.Entry.Undoes
}
