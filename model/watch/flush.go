package watch

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

// flush waits for the event of a marker, where all earlier events come before it.
func (e *events) flush() {
	if !e.system.ordered || e.mark() != nil {
		e.compareStamps()
		return
	}
	select {
	case <-e.marked:
	case <-time.After(2 * time.Second):
		e.watcher.noteLoss()
	}
}

// compareStamps finds the changes whose events may still be under way. The first time, it cannot tell.
func (e *events) compareStamps() {
	e.mu.Lock()
	defer e.mu.Unlock()
	before := e.stamps
	e.stamps = sweep(e.scope, e.singles)
	if before == nil {
		e.watcher.noteLoss()
		return
	}
	e.watcher.noteDifferences(before, e.stamps)
}

func (e *events) mark() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.markers == "" {
		dir, err := os.MkdirTemp("", "brainwatch-sync-")
		if err != nil {
			return err
		}
		if err := e.add(dir); err != nil {
			return errors.Join(err, os.Remove(dir))
		}
		e.markers = dir
	}
	select {
	case <-e.marked:
	default:
	}
	marker := filepath.Join(e.markers, "marker")
	return errors.Join(os.Mkdir(marker, 0o700), os.Remove(marker))
}
