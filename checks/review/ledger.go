package review

import (
	"errors"
	"path/filepath"

	"brainwatch/checks"
)

// sharedLedger is the main worktree's, since all worktrees write to the units there.
func sharedLedger(workspace string) checks.SharedLedger {
	root := Root(workspace)
	home := filepath.Dir(root)
	return checks.SharedLedger{Home: home, Root: root, Owns: func(path string) bool { return Owns(home, path) }}
}

// Submit stores a seat's result with apply. If it is refused for its findings, a second write counts that.
func (r *Record) Submit(apply func(checks.Action) error) error {
	err := apply(r.Action())
	if refusal, refused := errors.AsType[*checks.Refusal](err); refused && len(refusal.Findings) > 0 {
		return errors.Join(err, apply(CountRefusal(r.Unit, r.Stage)))
	}
	return err
}
