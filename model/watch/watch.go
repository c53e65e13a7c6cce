// Package watch tells which paths may have changed, by the system's events or
// by polling. An event only says "look here again": it never reads a file.
package watch

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"brainwatch/model"
)

// A save is several events close together, and a checkout is thousands.
const (
	quietTime = 8 * time.Millisecond
	maxWait   = 150 * time.Millisecond
)

// A Scope is what to watch.
type Scope struct {
	// Trees are directories, watched with all below them that Enters accepts. They need not exist.
	Trees []string
	// Enters is asked about each directory whose parent is watched, from any goroutine.
	Enters func(dir string) bool
}

// A Batch is what changed since the last one was taken.
type Batch struct {
	// Paths are absolute and sorted. A directory stands for all below it.
	Paths []string
	// Everything is set when events were lost.
	Everything bool
}

// Empty reports whether nothing changed.
func (b Batch) Empty() bool { return len(b.Paths) == 0 && !b.Everything }

// A Mode is how changes are noticed.
type Mode struct {
	Polling bool
	// Reason says why there are no events, when nobody asked for polling.
	Reason string
}

// A backend finds changes in one way, and hands them to the Watcher.
type backend interface {
	// follow replaces what is watched. It looks through the trees again only if rewalk is set.
	follow(scope Scope, singles []string, rewalk bool) error
	// directories returns those whose entries are watched.
	directories() map[string]bool
	// flush returns once all that happened before the call has been handed over.
	flush()
	close()
}

// A Watcher gathers changes until they are taken. It is safe for concurrent use.
type Watcher struct {
	ready chan struct{}

	control sync.Mutex // held while the backend is called or replaced
	backend backend
	scope   Scope
	singles []string
	closed  bool

	mu    sync.Mutex
	mode  Mode
	paths map[string]bool
	lost  bool
	since time.Time
	timer *time.Timer
}

// Start returns a Watcher that follows nothing yet.
func Start(poll bool) *Watcher { return start(poll, systemOf(runtime.GOOS).newEvents) }

func start(poll bool, events func(*Watcher) (backend, error)) *Watcher {
	w := &Watcher{ready: make(chan struct{}, 1), paths: map[string]bool{}, mode: Mode{Polling: poll}}
	w.timer = time.AfterFunc(time.Hour, w.announce)
	w.timer.Stop()
	if !poll {
		var err error
		w.backend, err = events(w)
		if err != nil {
			w.mode = Mode{Polling: true, Reason: explain(err)}
		}
	}
	if w.mode.Polling {
		w.backend = newPoller(w)
	}
	return w
}

// Cover replaces the trees that are watched. It returns, sorted, the topmost of the
// directories that are new to it, in which anything may have changed before they were watched.
func (w *Watcher) Cover(scope Scope) (added []string) {
	w.control.Lock()
	defer w.control.Unlock()
	before := w.backend.directories()
	w.scope = scope
	w.apply(true)
	after := w.backend.directories()
	isNew := func(dir string) bool { return after[dir] && !before[dir] }
	for dir := range after {
		if parent := filepath.Dir(dir); isNew(dir) && (parent == dir || !isNew(parent)) {
			added = append(added, dir)
		}
	}
	slices.Sort(added)
	return added
}

// Also replaces the single paths that are watched beside the trees; for a
// directory, that is its entries. They need not exist. It returns the new ones,
// which may have changed before they were watched.
func (w *Watcher) Also(sorted []string) (added []string) {
	w.control.Lock()
	defer w.control.Unlock()
	if slices.Equal(sorted, w.singles) {
		return nil
	}
	for _, path := range sorted {
		if _, had := slices.BinarySearch(w.singles, path); !had {
			added = append(added, path)
		}
	}
	w.singles = sorted
	w.apply(false)
	return added
}

func (w *Watcher) apply(rewalk bool) {
	if w.closed {
		return
	}
	if err := w.backend.follow(w.scope, w.singles, rewalk); err != nil {
		w.fallBack(err)
	}
}

func (w *Watcher) fallBack(cause error) {
	w.backend.close()
	w.backend = newPoller(w)
	_ = w.backend.follow(w.scope, w.singles, true) // polling cannot fail
	w.mu.Lock()
	w.mode = Mode{Polling: true, Reason: explain(cause)}
	w.mu.Unlock()
	w.noteLoss()
}

// fail is called by a backend that can no longer keep up its watches.
func (w *Watcher) fail(failed backend, cause error) {
	w.control.Lock()
	defer w.control.Unlock()
	if w.backend == failed && !w.closed {
		w.fallBack(cause)
	}
}

// Ready signals when changes have come in and gone quiet.
func (w *Watcher) Ready() <-chan struct{} { return w.ready }

// Take returns the changes gathered so far.
func (w *Watcher) Take() Batch {
	w.mu.Lock()
	defer w.mu.Unlock()
	batch := Batch{Paths: slices.Sorted(maps.Keys(w.paths)), Everything: w.lost}
	w.paths, w.lost, w.since = map[string]bool{}, false, time.Time{}
	return batch
}

// Flush is Take, with every change that was made before the call.
func (w *Watcher) Flush() Batch {
	w.control.Lock()
	if !w.closed {
		w.backend.flush()
	}
	w.control.Unlock()
	return w.Take()
}

// Mode says how changes are noticed now.
func (w *Watcher) Mode() Mode {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.mode
}

// Close stops watching.
func (w *Watcher) Close() {
	w.control.Lock()
	defer w.control.Unlock()
	if !w.closed {
		w.closed = true
		w.backend.close()
		w.timer.Stop()
	}
}

func (w *Watcher) note(path string) {
	if isScratch(filepath.Base(path)) {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paths[path] = true
	w.debounce()
}

func (w *Watcher) noteLoss() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lost = true
	w.debounce()
}

func (w *Watcher) debounce() {
	if w.since.IsZero() {
		w.since = time.Now()
	}
	w.timer.Reset(min(quietTime, maxWait-time.Since(w.since)))
}

func (w *Watcher) announce() { signal(w.ready) }

// isScratch knows the names that no source reads: hidden swap files, and the writer's own.
func isScratch(name string) bool {
	return model.IsTemporary(name) || strings.HasPrefix(name, ".") && strings.HasSuffix(name, ".swp")
}
