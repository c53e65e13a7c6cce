package workspace

import (
	"errors"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/store"
)

// sharedOffset is added to the numbers of the entries that are shown from a shared ledger, since both count from 1.
const sharedOffset = 1_000_000

// The ledgers are the workspace's own, and the one that a source may share among workspaces. They read as one history.
type ledgers struct {
	dir string
	own store.Store
	// locate is asked each time, since the answer follows git's worktrees. It is nil if no source shares a ledger.
	locate func(workspace string) checks.SharedLedger
}

// newLedgers asks every source, since the history is the same whichever are checked.
func newLedgers(dir string) ledgers {
	l := ledgers{dir: dir, own: store.Open(dir)}
	for _, source := range Sources() {
		if source.SharedLedger != nil {
			l.locate = source.SharedLedger
		}
	}
	return l
}

// History reads every entry of the ledger, oldest first.
func (w *Workspace) History() (store.Ledger, error) { return w.ledgers.read(store.Store.Ledger) }

// EntryNumber is the number under which the history lists an applied plan.
func (w *Workspace) EntryNumber(plan Plan) int {
	if plan.Applied() && plan.home != w.Dir() {
		return plan.Entry.ID + sharedOffset
	}
	return plan.Entry.ID
}

// A ledgerPart reads all of a store's ledger, or its newer entries.
type ledgerPart func(store.Store) (store.Ledger, error)

func (l ledgers) read(part ledgerPart) (store.Ledger, error) {
	own, ownErr := part(l.own)
	shared, sharedErr := l.sharedEntries(part)
	return interleave(own, shared), errors.Join(ownErr, sharedErr)
}

// shared has the workspace itself as its Home where there is no second ledger.
func (l ledgers) shared() checks.SharedLedger {
	if l.locate == nil {
		return checks.SharedLedger{Home: l.dir}
	}
	return l.locate(l.dir)
}

// reachedBy also counts a write to the shared root, since that is watched and the other ledger is not.
func (l ledgers) reachedBy(event checks.Event) bool {
	shared := l.shared()
	paths := []string{l.own.LedgerPath(), store.Open(shared.Home).LedgerPath(), shared.Root}
	return slices.ContainsFunc(paths, func(path string) bool { return reaches(event, path) })
}

// sharedEntries returns the source's entries in the shared ledger, numbered and spelt as this workspace shows them.
func (l ledgers) sharedEntries(part ledgerPart) (store.Ledger, error) {
	shared := l.shared()
	if shared.Home == l.dir {
		return nil, nil
	}
	home := store.Open(shared.Home)
	owned := func(path string) bool { return shared.Owns(home.Home(), path) }
	ledger, err := part(home)
	ledger = slices.DeleteFunc(ledger, func(entry store.Entry) bool {
		return !slices.ContainsFunc(home.Paths(entry), owned)
	})
	for i := range ledger {
		entry := &ledger[i]
		entry.ID += sharedOffset
		if entry.Undoes != 0 {
			entry.Undoes += sharedOffset
		}
		for j, path := range home.Paths(*entry) {
			entry.Files[j].Path = model.Relative(l.dir, path)
		}
	}
	return ledger, err
}

// isShared reports whether an entry, or the last one for id 0, is in the shared ledger and not in the workspace's own.
func (l ledgers) isShared(id int) (bool, error) {
	shared, err := l.sharedFor(id)
	if id != 0 {
		_, found := shared.Find(id)
		return found, err
	}
	theirs, _, found := l.own.LastToUndo(shared)
	if !found {
		return false, err
	}
	own, err := l.own.Tail()
	ours, _, found := l.own.LastToUndo(own)
	if found && ours.Time.Equal(theirs.Time) {
		const tie = "entries %d (%s) and %d (%s) were written in the same second; name the one to undo"
		return false, checks.Refuse(tie, ours.ID, ours.Summary, theirs.ID, theirs.Summary)
	}
	return theirs.Time.After(ours.Time), err
}

// sharedFor reads as much of the shared ledger as it takes to find an entry.
func (l ledgers) sharedFor(id int) (store.Ledger, error) {
	shared, err := l.sharedEntries(store.Store.Tail)
	if _, found := shared.Find(id); !found && id > sharedOffset {
		return l.sharedEntries(store.Store.Ledger)
	}
	return shared, err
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
