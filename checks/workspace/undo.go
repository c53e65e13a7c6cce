package workspace

import (
	"fmt"
	"sync"

	"brainwatch/checks"
	"brainwatch/model/store"
)

// Undo reverses an entry of the workspace's history, or the last one that stands for id 0.
func Undo(id int) Job {
	// A job is planned again under the lock of one ledger, so it must not turn to the other.
	var once sync.Once
	var shared bool
	var err error
	return Job{func(p *planner) error {
		once.Do(func() { shared, err = p.w.isShared(id) })
		switch {
		case err != nil:
			return err
		case shared:
			return p.undoShared(id)
		}
		return p.undo(id)
	}}
}

// isShared reports whether an entry, or the last one for id 0, is in the main worktree's ledger and not in this one's.
func (w *Workspace) isShared(id int) (bool, error) {
	shared, err := w.sharedLedger()
	if id != 0 {
		_, found := shared.Find(id)
		return found, err
	}
	theirs, found := shared.Last()
	if !found {
		return false, err
	}
	own, err := w.store().Ledger()
	ours, found := own.Last()
	if found && ours.Time.Equal(theirs.Time) {
		return false, checks.Refuse("entries %d (%s) and %d (%s) were written in the same second; name the one to undo", ours.ID, ours.Summary, theirs.ID, theirs.Summary)
	}
	return theirs.Time.After(ours.Time), err
}

func (p *planner) undoShared(id int) error {
	shared, err := p.w.sharedLedger()
	if err != nil {
		return err
	}
	if id == 0 {
		last, found := shared.Last()
		if !found {
			return checks.Refuse("there is nothing to undo")
		}
		id = last.ID
	}
	if by := shared.Undone()[id]; by != 0 {
		return checks.Refuse("entry %d was undone already, by entry %d", id, by)
	}
	p.plan.home = p.w.reviewHome()
	return p.undo(id - sharedOffset)
}

// Undo reverses an applied plan, in whichever ledger holds it.
func (p Plan) Undo() Job {
	return Job{func(next *planner) error {
		next.plan.home = p.home
		return next.undo(p.Entry.ID)
	}}
}

func (p *planner) undo(id int) error {
	home := store.Open(p.plan.home)
	ledger, err := home.Ledger()
	if err != nil {
		return err
	}
	entry, found := ledger.Find(id)
	if id == 0 {
		if entry, found = ledger.Last(); !found {
			return checks.Refuse("there is nothing to undo")
		}
	}
	if !found {
		return fmt.Errorf("the ledger has no entry %d; `brainwatch history` lists them", id)
	}
	if by := ledger.Undone()[entry.ID]; by != 0 {
		return checks.Refuse("entry %d was undone already, by entry %d", entry.ID, by)
	}
	change, err := home.Reverse(entry)
	if err != nil {
		return err
	}
	if err := p.mayUndo(home, ledger, entry); err != nil {
		return err
	}
	p.plan.Entry.Kind, p.plan.Entry.Undoes = "undo", entry.ID
	p.plan.Entry.Summary = fmt.Sprintf("undid entry %d (%s)", entry.ID, entry.Summary)
	return p.files.Add(change)
}

func (p *planner) mayUndo(home store.Store, ledger store.Ledger, entry store.Entry) error {
	asWrite := func(entry store.Entry) checks.Write { return checks.Write{Kind: entry.Kind, Paths: home.Paths(entry)} }
	var later []checks.Write
	for _, other := range ledger.Standing() {
		if other.ID > entry.ID {
			later = append(later, asWrite(other))
		}
	}
	for _, root := range p.w.roots {
		if root.source.MayUndo != nil {
			if err := root.source.MayUndo(root.result.View(), asWrite(entry), later); err != nil {
				return err
			}
		}
	}
	return nil
}
