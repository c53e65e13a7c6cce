package review

import (
	"errors"
	"path/filepath"

	"brainwatch/checks"
)

// sharedLedger is the main worktree's, since all worktrees write to the units there.
func sharedLedger(workspace string) checks.SharedLedger {
	root := Root(workspace)
	return checks.SharedLedger{Home: filepath.Dir(root), Root: root, Owns: Owns}
}

// Submit stores a seat's result with apply. If it is refused for its findings, a second write counts that.
func (r *Record) Submit(apply func(checks.Action) error) error {
	err := apply(r.Action())
	if refusal, refused := errors.AsType[*checks.Refusal](err); refused && len(refusal.Findings) > 0 {
		return errors.Join(err, apply(CountRefusal(r.Unit, r.Stage)))
	}
	return err
}
