package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/store"
	"brainwatch/model/watch"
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
		err = w.refuseTrackedLinks(p.plan)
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
		plan, err := w.applyOnce(job, nil)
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
	plan, err := w.applyOnce(job, &shown)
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

func isRace(err error) bool {
	return errors.Is(err, store.ErrStale) || errors.Is(err, model.ErrMovedOn)
}

func (w *Workspace) applyOnce(job Job, shown *Plan) (Plan, error) {
	if err := w.refuseUnlessReal(); err != nil {
		return Plan{}, err
	}
	plan, err := w.Preview(job)
	home := store.Open(plan.home)
	if (err != nil || plan.Idle()) && shown == nil && !home.Pending() {
		return plan, err // without a trace: the state directory is made by the first real write
	}
	writer, err := home.Lock(w.writable(plan)...)
	if err != nil {
		return plan, refusalFor(err)
	}
	defer writer.Unlock()

	w.mu.Lock()
	defer w.mu.Unlock()
	w.catchUp()
	plan, err = w.replan(job, shown)
	if err == nil && !plan.Idle() {
		plan.Entry, err = w.commit(writer, plan)
	}
	plan.recovered, plan.Remarks = writer.Recovered, slices.Concat(writer.Recovered, plan.Remarks)
	return plan, refusalFor(err)
}

// commit returns the plan's entry, with an ID only if it was written.
func (w *Workspace) commit(writer *store.Writer, plan Plan) (store.Entry, error) {
	// The disk may have been set while the write waited for the lock.
	if err := cmp.Or(w.refuseUnlessReal(), w.knowsActor()); err != nil {
		return plan.Entry, err
	}
	plan.Entry.Actor = w.Actor()
	notes := len(writer.Recovered)
	entry, err := writer.Commit(plan.Change, plan.Entry)
	switch {
	case err == nil:
		w.take(watch.Batch{Paths: append(plan.Change.Paths(), w.store().LedgerPath())})
		return entry, nil
	case isRace(err) && len(writer.Recovered) > notes:
		// Planning again would take our own part of that save for the person's.
		err = checks.Refuse("the write was taken back, but a file was saved meanwhile and may hold a part of it")
	case !isRace(err) && !errors.Is(err, store.ErrRefused):
		err = fmt.Errorf("the write failed: %w", err)
	}
	return plan.Entry, err
}

// replan keeps the time of a shown plan, so that the stamps in its diff stay as shown.
func (w *Workspace) replan(job Job, shown *Plan) (Plan, error) {
	if shown == nil {
		return w.plan(job, w.site.Clock())
	}
	plan, err := w.plan(job, shown.Entry.Time)
	if err == nil && !plan.Same(*shown) {
		return plan, ErrNotAsShown
	}
	return plan, err
}

// Same reports whether two plans write the same, with the same pre-flights.
func (p Plan) Same(other Plan) bool {
	return reflect.DeepEqual(p.Change, other.Change) && reflect.DeepEqual(p.Checks, other.Checks) &&
		reflect.DeepEqual(p.Entry.Marks, other.Entry.Marks) && p.Entry.Undoes == other.Entry.Undoes
}
