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
		once.Do(func() { shared, err = p.w.ledgers.isShared(id) })
		switch {
		case err != nil:
			return err
		case shared:
			return p.undoShared(id)
		}
		return p.undo(id)
	}}
}

func (p *planner) undoShared(id int) error {
	shared, err := p.w.ledgers.sharedFor(id)
	if err != nil {
		return err
	}
	if id == 0 {
		last, _, found := p.w.ledgers.own.LastToUndo(shared)
		if !found {
			return checks.Refuse("there is nothing to undo")
		}
		id = last.ID
	}
	if by := shared.Undone()[id]; by != 0 {
		return checks.Refuse("entry %d was undone already, by entry %d", id, by)
	}
	p.plan.home = p.w.ledgers.shared().Home
	return p.undo(id - sharedOffset)
}

// Undo reverses an applied plan, in whichever ledger holds it.
func (p Plan) Undo() Job {
	return Job{func(next *planner) error {
		next.plan.home = p.home
		return next.undo(p.Entry.ID)
	}}
}

// ledgerWith reads the whole ledger only for an entry that is older than its tail.
func ledgerWith(home store.Store, id int) (store.Ledger, error) {
	tail, err := home.Tail()
	if _, found := tail.Find(id); err != nil || found || id == 0 {
		return tail, err
	}
	return home.Ledger()
}

// lastToUndo says which entries it passes over.
func (p *planner) lastToUndo(home store.Store, ledger store.Ledger) (int, error) {
	last, passed, found := home.LastToUndo(ledger)
	for _, entry := range passed {
		p.plan.Remarks = append(p.plan.Remarks, takenBack(entry))
	}
	if !found {
		return 0, checks.Refuse("there is nothing to undo")
	}
	return last.ID, nil
}

func takenBack(entry store.Entry) string {
	return fmt.Sprintf("entry %d (%s) was taken back already, by git or by hand", entry.ID, entry.Summary)
}

func (p *planner) undo(id int) error {
	home := store.Open(p.plan.home)
	ledger, err := ledgerWith(home, id)
	if err == nil && id == 0 {
		id, err = p.lastToUndo(home, ledger)
	}
	if err != nil {
		return err
	}
	entry, found := ledger.Find(id)
	if !found {
		return fmt.Errorf("the ledger has no entry %d; `brainwatch history` lists them", id)
	}
	if by := ledger.Undone()[entry.ID]; by != 0 {
		return checks.Refuse("entry %d was undone already, by entry %d", entry.ID, by)
	}
	remainder, stands := home.Remainder(ledger, entry)
	if !stands {
		return checks.Refuse("%s", takenBack(entry))
	}
	change, err := home.Reverse(remainder)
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
