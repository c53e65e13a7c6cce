package workspace

import (
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"brainwatch/model"
	"brainwatch/model/store"
	"brainwatch/model/watch"
)

const (
	// settleDelay keeps the later rules out of a burst of saves.
	settleDelay = 120 * time.Millisecond
	// longestSleep bounds how late a deadline is noticed after the machine has slept.
	longestSleep = 5 * time.Minute
)

// live is the part of a Workspace that follows the disk.
type live struct {
	watcher   *watch.Watcher
	updated   chan struct{}
	unsettled chan struct{}
	rearm     chan struct{}
	crashed   chan error
	done      chan struct{}
	running   sync.WaitGroup
}

// Watch opens a workspace and keeps its state current until Close.
func Watch(options Options, poll bool) (*Workspace, error) {
	w, err := prepare(options)
	if err != nil {
		return nil, err
	}
	w.live = &live{
		watcher: watch.Start(poll), done: make(chan struct{}), crashed: make(chan error, 2),
		updated: make(chan struct{}, 1), unsettled: make(chan struct{}, 1), rearm: make(chan struct{}, 1),
	}
	w.live.watcher.Also(w.singles())
	if err := w.load(); err != nil {
		w.live.watcher.Close()
		return nil, err
	}
	w.live.spawn(w.followDisk)
	w.live.spawn(w.settleInBackground)
	return w, nil
}

// Updated signals that there is a newer State.
func (w *Workspace) Updated() <-chan struct{} { return w.live.updated }

// Crashed delivers a panic of the background work, so that a terminal can be restored first.
func (w *Workspace) Crashed() <-chan error { return w.live.crashed }

// Close stops watching.
func (w *Workspace) Close() {
	if w.live != nil {
		close(w.live.done)
		w.live.running.Wait()
		w.live.watcher.Close()
	}
}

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
	} else if batch := w.live.watcher.Flush(); !batch.Empty() || w.overdue() {
		w.take(batch)
	}
}

// take advances, and then watches whatever was newly looked at. Only a read that
// comes after its watch is sure to miss nothing, so it reads those paths once more.
func (w *Workspace) take(batch watch.Batch) {
	for {
		unwatched := w.advance(batch)
		batch = watch.Batch{Paths: append(unwatched, w.watchProbes()...)}
		if batch.Empty() {
			return
		}
	}
}

// watchProbes watches the single paths, and returns the new ones.
func (w *Workspace) watchProbes() []string {
	if w.live == nil {
		return nil
	}
	return w.live.watcher.Also(w.singles())
}

func (w *Workspace) followDisk() {
	w.mu.Lock()
	if added := w.watchProbes(); len(added) > 0 {
		w.take(watch.Batch{Paths: added})
	}
	w.mu.Unlock()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-w.live.done:
			return
		case <-w.live.watcher.Ready():
		case <-w.live.rearm:
		case <-timer.C:
		}
		timer.Reset(w.wake())
	}
}

// wake takes in whatever is due, and returns how long the clock alone changes nothing.
func (w *Workspace) wake() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	batch := w.live.watcher.Take()
	batch.Paths = slices.DeleteFunc(batch.Paths, func(path string) bool {
		return strings.HasSuffix(path, ".lock") && (model.Within(w.repo.CommonDir, path) || model.Within(w.repo.Dir, path))
	})
	if !batch.Empty() || w.overdue() {
		w.take(batch)
	}
	if deadline := w.deadline(); !deadline.IsZero() {
		return min(longestSleep, max(time.Second, deadline.Sub(w.site.Clock())))
	}
	return longestSleep
}

func (w *Workspace) overdue() bool {
	deadline := w.deadline()
	return !deadline.IsZero() && !w.site.Clock().Before(deadline)
}

// deadline is when the clock next changes a finding, a proposal or a decline. It is zero for never.
func (w *Workspace) deadline() (next time.Time) {
	consider := func(deadline time.Time) {
		if deadline.After(w.State().Now) && (next.IsZero() || deadline.Before(next)) {
			next = deadline
		}
	}
	for _, root := range w.roots {
		consider(root.engine.Deadline())
	}
	for _, entry := range w.ledger {
		for _, mark := range entry.Marks {
			consider(mark.Until)
		}
	}
	return next
}

func (w *Workspace) settleInBackground() {
	for {
		w.Settle()
		select {
		case <-w.live.done:
			return
		case <-w.live.unsettled:
		}
		select {
		case <-w.live.done:
			return
		case <-time.After(settleDelay):
		}
	}
}

func (l *live) announce() {
	for _, signal := range []chan struct{}{l.updated, l.unsettled, l.rearm} {
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}

func (l *live) spawn(work func()) {
	l.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				l.crashed <- fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
			}
		}()
		work()
	})
}

// follow watches the directories that the survey or any root looks into, and returns the topmost new ones.
func (w *Workspace) follow(unloaded map[*root]model.Origin) []string {
	if w.live == nil {
		return nil
	}
	scope := watch.Scope{Trees: []string{w.Dir()}}
	var origins []model.Origin
	for _, root := range w.roots {
		origin, isNew := unloaded[root]
		if !isNew {
			origin = root.result.Snapshot().Origin()
		}
		origins, scope.Trees = append(origins, origin), append(scope.Trees, root.dir)
	}
	survey := w.survey
	scope.Enters = func(dir string) bool {
		entry := model.Entry{Name: filepath.Base(dir), Kind: model.Directory}
		return slices.ContainsFunc(origins, func(origin model.Origin) bool {
			return model.Within(origin.Dir, dir) && origin.Format.Wants(model.Relative(origin.Dir, dir), entry) == model.Read
		}) || model.Within(survey.Dir, dir) && survey.Enters(dir)
	}
	return w.live.watcher.Cover(scope)
}

// singles lists the paths outside the trees on which the state depends.
func (w *Workspace) singles() []string {
	paths := []string{filepath.Join(w.Dir(), store.DirName)}
	if w.repo.Dir != "" {
		common := w.repo.CommonDir
		paths = append(paths, w.repo.Dir, w.repo.Index(), common)
		paths = append(paths, filepath.Join(common, "info"), filepath.Join(common, "refs", "heads"))
	}
	for _, source := range w.sources {
		for _, mark := range source.Always {
			paths = append(paths, w.survey.Abs(mark))
		}
	}
	for _, root := range w.roots {
		paths = append(paths, root.engine.Probes()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
