package workspace

import (
	"fmt"

	"brainwatch/checks"
	"brainwatch/model/store"
)

// Undo reverses an entry of the workspace's ledger, or the last one that stands for id 0.
func Undo(id int) Job {
	return Job{func(p *planner) error { return p.undo(id) }}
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
