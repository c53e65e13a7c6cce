package workspace

import (
	"errors"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/model"
	"brainwatch/model/store"
)

// ReviewView shows the review units, even before there is one.
func (w *Workspace) ReviewView() checks.View { return w.View(review.Name, review.Root(w.Dir())) }

// ReviewJob runs an action on the review units.
func (w *Workspace) ReviewJob(action checks.Action, values checks.Values) Job {
	return Act(review.Name, review.Root(w.Dir()), action, values)
}

// Record stores a seat's result, and counts its refusal. A dry run does neither.
func (w *Workspace) Record(record *review.Record, dryRun bool) (Plan, error) {
	job := w.ReviewJob(record.Action(), nil)
	if dryRun {
		return w.Preview(job)
	}
	plan, err := w.Apply(job)
	if refusal, refused := errors.AsType[*checks.Refusal](err); refused && len(refusal.Findings) > 0 {
		_, failure := w.Apply(w.ReviewJob(review.CountRefusal(record.Unit, record.Stage), nil))
		err = errors.Join(err, failure)
	}
	return plan, err
}

// sharedOffset is added to the numbers of the review entries that a linked
// worktree shows from the main one's ledger, since its own also count from 1.
const sharedOffset = 1_000_000

// reviewHome is the directory whose lock and ledger serve the review units.
func (w *Workspace) reviewHome() string { return filepath.Dir(review.Root(w.Dir())) }

// History reads every entry of the ledger, oldest first.
func (w *Workspace) History() (store.Ledger, error) {
	own, ownErr := w.store().Ledger()
	shared, sharedErr := w.sharedEntries(store.Store.Ledger)
	return interleave(own, shared), errors.Join(ownErr, sharedErr)
}

func (w *Workspace) sharedLedger() (store.Ledger, error) { return w.sharedEntries(store.Store.Recent) }

// sharedEntries returns the review entries that are kept outside this worktree, numbered and spelt as it shows them.
func (w *Workspace) sharedEntries(read func(store.Store) (store.Ledger, error)) (store.Ledger, error) {
	dir := w.reviewHome()
	if dir == w.Dir() {
		return nil, nil
	}
	home := store.Open(dir)
	ledger, err := read(home)
	ledger = slices.DeleteFunc(ledger, func(entry store.Entry) bool {
		return !slices.ContainsFunc(home.Paths(entry), func(path string) bool { return review.Owns(home.Home(), path) })
	})
	for i := range ledger {
		entry := &ledger[i]
		entry.ID += sharedOffset
		if entry.Undoes != 0 {
			entry.Undoes += sharedOffset
		}
		for j, path := range home.Paths(*entry) {
			entry.Files[j].Path = model.Relative(w.Dir(), path)
		}
	}
	return ledger, err
}

// EntryNumber is the number under which the history lists an applied plan.
func (w *Workspace) EntryNumber(plan Plan) int {
	if plan.Applied() && plan.home != w.Dir() {
		return plan.Entry.ID + sharedOffset
	}
	return plan.Entry.ID
}

// interleave merges two ledgers by time. Each keeps its own order, even where its times run backwards.
func interleave(a, b store.Ledger) store.Ledger {
	var merged store.Ledger
	for len(a) > 0 && len(b) > 0 {
		if b[0].Time.Before(a[0].Time) {
			merged, b = append(merged, b[0]), b[1:]
		} else {
			merged, a = append(merged, a[0]), a[1:]
		}
	}
	return slices.Concat(merged, a, b)
}
