package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/store"
	"brainwatch/model/watch"
)

// A writer commits a workspace's plans: it takes the store's lock, plans again on the files
// as they are then, and has the workspace take in what was written.
type writer struct {
	w *Workspace
}

func (r writer) applyOnce(job Job, shown *Plan) (Plan, error) {
	if err := r.refuseUnlessReal(); err != nil {
		return Plan{}, err
	}
	plan, err := r.w.Preview(job)
	home := store.Open(plan.home)
	if (err != nil || plan.Idle()) && shown == nil && !home.Pending() {
		return plan, err // without a trace: the state directory is made by the first real write
	}
	locked, err := home.Lock(r.writable(plan)...)
	if err != nil {
		return plan, refusalFor(err)
	}
	defer locked.Unlock()

	r.w.mu.Lock()
	defer r.w.mu.Unlock()
	r.w.catchUp()
	plan, err = r.replan(job, shown)
	if err == nil && !plan.Idle() {
		plan.Entry, err = r.commit(locked, plan)
	}
	plan.recovered, plan.Remarks = locked.Recovered, slices.Concat(locked.Recovered, plan.Remarks)
	return plan, refusalFor(err)
}

// commit returns the plan's entry, with an ID only if it was written.
func (r writer) commit(locked *store.Writer, plan Plan) (store.Entry, error) {
	// The disk may have been set while the write waited for the lock.
	if err := cmp.Or(r.refuseUnlessReal(), r.knowsActor()); err != nil {
		return plan.Entry, err
	}
	plan.Entry.Actor = r.w.Actor()
	notes := len(locked.Recovered)
	entry, err := locked.Commit(plan.Change, plan.Entry)
	switch {
	case err == nil:
		r.w.take(watch.Batch{Paths: append(plan.Change.Paths(), r.w.store().LedgerPath())})
		return entry, nil
	case isRace(err) && len(locked.Recovered) > notes:
		// Planning again would take our own part of that save for the person's.
		err = checks.Refuse("the write was taken back, but a file was saved meanwhile and may hold a part of it")
	case !isRace(err) && !errors.Is(err, store.ErrRefused):
		err = fmt.Errorf("the write failed: %w", err)
	}
	return plan.Entry, err
}

// replan keeps the time of a shown plan, so that the stamps in its diff stay as shown.
func (r writer) replan(job Job, shown *Plan) (Plan, error) {
	if shown == nil {
		return r.w.plan(job, r.w.site.Clock())
	}
	plan, err := r.w.plan(job, shown.Entry.Time)
	if err == nil && !plan.Same(*shown) {
		return plan, ErrNotAsShown
	}
	return plan, err
}

// refuseUnlessReal keeps a plan that was made from other text than the files' from being written over them.
func (r writer) refuseUnlessReal() error {
	if r.w.disk.isReal() {
		return nil
	}
	return checks.Refuse("nothing was written, because the workspace shows other text than the files on disk")
}

func (r writer) findActor() string {
	if r.w.options.Actor != "" {
		return r.w.options.Actor
	}
	getenv := r.w.options.Getenv
	for _, name := range []string{git.UserEmail(r.w.Dir()), getenv("USER"), getenv("USERNAME")} {
		if name != "" {
			return name
		}
	}
	return "unknown"
}

// knowsActor fails where findActor would pass over the repository's own user.email.
func (r writer) knowsActor() error {
	if r.w.options.Actor != "" || r.w.options.Root != "" {
		return nil
	}
	if err := git.UserRefusal(r.w.Dir()); err != nil {
		return fmt.Errorf("cannot tell who is writing, unless you give --by: %w", err)
	}
	return nil
}

func isRace(err error) bool {
	return errors.Is(err, store.ErrStale) || errors.Is(err, model.ErrMovedOn)
}
