package workspace

import (
	"path/filepath"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model/store"
	"brainwatch/model/watch"
)

// Sync returns a state that holds every write made before the call.
func (w *Workspace) Sync() *State {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.catchUp()
	return w.State()
}

// Rescan reads everything again.
func (w *Workspace) Rescan() *State {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.take(watch.Batch{Everything: true})
	return w.State()
}

func (w *Workspace) catchUp() {
	if w.live == nil {
		w.advance(watch.Batch{Everything: true})
		return
	}
	batch := w.live.watcher.Flush()
	if !batch.Empty() || w.live.overdue() {
		w.take(batch)
	}
}

// take advances, and then watches whatever was newly looked at. Only a read that
// comes after its watch is sure to miss nothing, so it reads those paths once more.
func (w *Workspace) take(batch watch.Batch) {
	for {
		unwatched := w.advance(batch)
		batch = watch.Batch{Paths: append(unwatched, w.live.watchProbes()...)}
		if batch.Empty() {
			return
		}
	}
}

// advance takes in what changed on disk. It returns what has to be read again, as discover does.
//
// invariant: Incremental equals cold (project.invariants.md)
func (w *Workspace) advance(batch watch.Batch) (unwatched []string) {
	began := time.Now()
	event := checks.Event{Disk: w.disk.get(), Paths: batch.Paths, Everything: batch.Everything, Now: w.site.Clock()}
	event.Git = reaches(event, w.repo.Dir) || reaches(event, w.repo.CommonDir) ||
		slices.ContainsFunc(batch.Paths, func(path string) bool { return filepath.Base(path) == ".gitignore" })
	touched, reshaped := w.refresh(event)
	if w.live != nil {
		w.recent = withTouches(w.recent, touched)
	}
	if w.options.Root == "" && w.reachesConfig(event) {
		w.trouble = w.rereadConfig()
		reshaped = true
	}
	if reshaped {
		unwatched = w.discover(nil, w.live.cover)
	}
	if w.ledgers.reachedBy(event) {
		w.readLedger()
	}
	w.publish(time.Since(began))
	return unwatched
}

func (w *Workspace) readLedger() {
	var err error
	w.ledger, err = w.ledgers.read(store.Store.Recent)
	if err != nil {
		w.trouble = err
	}
}
