package workspace

import (
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"brainwatch/checks/history"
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

// A follower watches the disk and the clock, and brings a workspace up to date in the background.
type follower struct {
	w         *Workspace
	watcher   *watch.Watcher
	updated   chan struct{}
	unsettled chan struct{}
	rearm     chan struct{}
	crashed   chan error
	done      chan struct{}
	running   sync.WaitGroup
	// lookout is guarded by the workspace's mu.
	lookout lookout
}

// Watch opens a workspace and keeps its state current until Close.
func Watch(options Options, poll bool) (*Workspace, error) {
	w, err := prepare(options)
	if err != nil {
		return nil, err
	}
	w.live = &follower{
		w: w, watcher: watch.Start(poll), done: make(chan struct{}), crashed: make(chan error, 2),
		updated: make(chan struct{}, 1), unsettled: make(chan struct{}, 1), rearm: make(chan struct{}, 1),
	}
	w.live.watcher.Also(w.live.singles())
	if err := w.load(); err != nil {
		w.live.watcher.Close()
		return nil, err
	}
	w.live.spawn(w.live.followDisk)
	w.live.spawn(w.live.settleInBackground)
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

func (f *follower) announce() {
	for _, signal := range []chan struct{}{f.updated, f.unsettled, f.rearm} {
		select {
		case signal <- struct{}{}:
		default:
		}
	}
}

func (f *follower) spawn(work func()) {
	f.running.Go(func() {
		defer func() {
			if cause := recover(); cause != nil {
				f.crashed <- fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
			}
		}()
		work()
	})
}

// watchProbes watches the single paths, and returns the new ones. A nil follower watches nothing.
func (f *follower) watchProbes() []string {
	if f == nil {
		return nil
	}
	return f.watcher.Also(f.singles())
}

func (f *follower) followDisk() {
	f.w.mu.Lock()
	added := f.watchProbes()
	if len(added) > 0 {
		f.w.take(watch.Batch{Paths: added})
	}
	f.w.mu.Unlock()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-f.done:
			return
		case <-f.watcher.Ready():
		case <-f.rearm:
		case <-timer.C:
		}
		timer.Reset(f.wake())
	}
}

// wake takes in whatever is due, and returns how long the clock alone changes nothing.
func (f *follower) wake() time.Duration {
	f.w.mu.Lock()
	defer f.w.mu.Unlock()
	batch := f.watcher.Take()
	batch.Paths = slices.DeleteFunc(batch.Paths, func(path string) bool {
		inGit := model.Within(f.w.repo.CommonDir, path) || model.Within(f.w.repo.Dir, path)
		return inGit && strings.HasSuffix(path, ".lock")
	})
	if !batch.Empty() || f.overdue() {
		f.w.take(batch)
	}
	if deadline := f.deadline(); !deadline.IsZero() {
		return min(longestSleep, max(time.Second, deadline.Sub(f.w.site.Clock())))
	}
	return longestSleep
}

func (f *follower) overdue() bool {
	deadline := f.deadline()
	return !deadline.IsZero() && !f.w.site.Clock().Before(deadline)
}

// deadline is when the clock next changes a finding, a proposal, a decline or an outlook. It is zero for never.
func (f *follower) deadline() (next time.Time) {
	consider := func(deadline time.Time) {
		if deadline.After(f.w.State().Now) && (next.IsZero() || deadline.Before(next)) {
			next = deadline
		}
	}
	for _, root := range f.w.roots {
		consider(root.engine.Deadline())
	}
	consider(f.lookout.until)
	for _, entry := range f.w.ledger {
		for _, mark := range entry.Marks {
			consider(mark.Until)
		}
	}
	return next
}

func (f *follower) settleInBackground() {
	for {
		for _, result := range f.w.Settle().Results {
			if result.Source().NeedsHistory {
				history.Prepare(result.View())
			}
		}
		select {
		case <-f.done:
			return
		case <-f.unsettled:
		}
		select {
		case <-f.done:
			return
		case <-time.After(settleDelay):
		}
	}
}

// singles lists the paths outside the trees on which the state depends.
func (f *follower) singles() []string {
	paths := []string{filepath.Join(f.w.Dir(), store.DirName)}
	paths = append(paths, f.w.config.inputs...)
	paths = append(paths, f.lookout.paths...)
	if f.w.repo.Dir != "" {
		common := f.w.repo.CommonDir
		paths = append(paths, f.w.repo.Dir, f.w.repo.Index(), common)
		paths = append(paths, filepath.Join(common, "info"), filepath.Join(common, "refs", "heads"))
	}
	for _, source := range f.w.surveyed {
		for _, mark := range source.Always {
			paths = append(paths, f.w.survey.Abs(mark))
		}
	}
	for _, root := range f.w.roots {
		paths = append(paths, root.engine.Probes()...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// cover is a watchFunc. A nil follower watches nothing.
func (f *follower) cover(survey *model.Survey, origins []model.Origin) []string {
	if f == nil {
		return nil
	}
	scope := watch.Scope{Trees: []string{survey.Dir}}
	for _, origin := range origins {
		scope.Trees = append(scope.Trees, origin.Dir)
	}
	scope.Enters = func(dir string) bool {
		entry := model.Entry{Name: filepath.Base(dir), Kind: model.Directory}
		reads := func(origin model.Origin) bool {
			at := model.Relative(origin.Dir, dir)
			return model.Within(origin.Dir, dir) && origin.Format.Wants(at, entry) == model.Read
		}
		return slices.ContainsFunc(origins, reads) || model.Within(survey.Dir, dir) && survey.Enters(dir)
	}
	return f.watcher.Cover(scope)
}
