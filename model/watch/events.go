package watch

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fsnotify/fsnotify"

	"brainwatch/model"
)

// events watches directories, never files: a save by rename would drop a file's watch.
type events struct {
	watcher *Watcher
	notify  *fsnotify.Watcher
	add     func(dir string) error
	system  system
	// markers is a private directory. One queue serves all watches, so the event
	// for a file made there comes after those for all that happened before.
	markers string
	marked  chan struct{}

	mu      sync.Mutex
	scope   Scope
	singles []string
	// inTree holds the number of entries of each watched directory, itself included, and size their sum.
	inTree map[string]int
	size   int
	// stamps are those of the last flush, on a system whose events have no order.
	stamps stamps
	// ancestors are watched only for the singles, or for a tree that may come and go.
	ancestors map[string]bool
}

func (s system) newEvents(watcher *Watcher) (backend, error) {
	if s.unfit != nil {
		return nil, s.unfit
	}
	notify, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return nil, err
	}
	e := &events{watcher: watcher, notify: notify, add: notify.Add, system: s}
	e.marked, e.inTree = make(chan struct{}, 1), map[string]int{}
	go e.work(drain(notify))
	return e, nil
}

func (e *events) follow(scope Scope, singles []string, rewalk bool) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.scope, e.singles = scope, singles
	if rewalk {
		if err := e.rewalk(); err != nil {
			return err
		}
	}
	return e.watchAncestors()
}

func (e *events) directories() map[string]bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	watched := make(map[string]bool, len(e.inTree))
	for dir := range e.inTree {
		watched[dir] = true
	}
	return watched
}

func (e *events) watches(dir string) bool { return e.inTree[dir] > 0 }

func (e *events) rewalk() error {
	before := e.inTree
	e.inTree, e.size = map[string]int{}, 0
	for _, tree := range e.scope.Trees {
		if err := unsupported(tree); err != nil {
			return err
		}
		if err := e.descend(tree); err != nil {
			return err
		}
	}
	for dir := range before {
		if !e.watches(dir) && !e.ancestors[dir] {
			_ = e.notify.Remove(dir)
		}
	}
	return nil
}

// descend adds the watch before it lists, since a new directory fills before it is watched.
func (e *events) descend(dir string) error {
	if e.watches(dir) {
		return nil
	}
	if err := e.add(dir); err != nil {
		return unlessGone(err)
	}
	entries, _ := os.ReadDir(dir)
	e.inTree[dir] = 1 + len(entries)
	e.size += 1 + len(entries)
	if e.size > e.system.capacity {
		return errCrowded
	}
	for _, entry := range entries {
		if child := filepath.Join(dir, entry.Name()); entry.IsDir() && e.scope.Enters(child) {
			if err := e.descend(child); err != nil {
				return err
			}
		}
	}
	return nil
}

func unlessGone(err error) error {
	if isLimit(err) {
		return err
	}
	return nil
}

func (e *events) watchAncestors() error {
	wanted := map[string]bool{}
	for _, path := range slices.Concat(e.singles, e.scope.Trees) {
		wanted[nearestDirectory(filepath.Dir(path))] = true
		wanted[nearestDirectory(path)] = true
	}
	for dir := range e.ancestors {
		if !wanted[dir] && !e.watches(dir) {
			_ = e.notify.Remove(dir)
		}
	}
	e.ancestors = wanted
	for dir := range wanted {
		if err := unlessGone(e.add(dir)); err != nil {
			return err
		}
	}
	return nil
}

func nearestDirectory(path string) string {
	for path != filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			break
		}
		path = filepath.Dir(path)
	}
	return path
}

func (e *events) work(queue *queue) {
	for range queue.filled {
		if err := e.handleAll(queue.take()); err != nil {
			go e.watcher.fail(e, err)
		}
	}
}

func (e *events) handleAll(queued []fsnotify.Event, lost bool) error {
	var failures []error
	if lost {
		failures = append(failures, e.startOver())
	}
	for _, event := range queued {
		if err := e.handle(event); err != nil {
			failures = append(failures, err)
		}
	}
	return cmp.Or(failures...)
}

// startOver answers an overflow of the queue, after which no watch's name can be trusted.
func (e *events) startOver() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.watcher.noteLoss()
	for dir := range e.inTree {
		_ = e.notify.Remove(dir)
	}
	return errors.Join(e.rewalk(), e.watchAncestors())
}

func (e *events) handle(event fsnotify.Event) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	path := filepath.Clean(event.Name)
	if e.markers != "" && model.Within(e.markers, path) {
		if event.Has(fsnotify.Remove) {
			signal(e.marked)
		}
		return nil
	}
	inTree := e.watches(filepath.Dir(path))
	overlaps := func(other string) bool { return model.Overlap(path, other) }
	if !inTree && !slices.ContainsFunc(e.singles, overlaps) && !slices.ContainsFunc(e.scope.Trees, overlaps) {
		return nil
	}
	defer e.watcher.note(path) // only once the watches below it are in place
	if e.stamps != nil {
		e.stamps[path] = stamp{size: -1} // it is read in a state that no sweep saw, and may go back to the one before
	}
	if !event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename | fsnotify.Chmod) {
		return nil
	}
	wasWatched := e.watches(path) || e.ancestors[path]
	if wasWatched && !event.Has(fsnotify.Chmod) {
		e.forget(path)
	}
	info, err := os.Lstat(path)
	isDirectory := err == nil && info.Mode()&(fs.ModeDir|fs.ModeSymlink) != 0
	if isDirectory && info.IsDir() && inTree && e.scope.Enters(path) {
		if err := e.descend(path); err != nil {
			return err
		}
	}
	if !isDirectory && !wasWatched {
		return nil
	}
	return e.updateAncestors(path)
}

// updateAncestors follows a directory that came or went on the way to a tree or a single path.
func (e *events) updateAncestors(dir string) error {
	leadsTo := func(path string) bool { return model.Within(dir, path) }
	if !slices.ContainsFunc(e.singles, leadsTo) && !slices.ContainsFunc(e.scope.Trees, leadsTo) {
		return nil
	}
	if err := e.watchAncestors(); err != nil {
		return err
	}
	for _, tree := range e.scope.Trees {
		if err := e.descend(tree); err != nil {
			return err
		}
	}
	return nil
}

// forget drops the watches below a directory, which would go on reporting its old name.
func (e *events) forget(dir string) {
	for other, size := range e.inTree {
		if model.Within(dir, other) {
			_ = e.notify.Remove(other)
			delete(e.inTree, other)
			e.size -= size
		}
	}
	for other := range e.ancestors {
		if model.Within(dir, other) {
			_ = e.notify.Remove(other)
			delete(e.ancestors, other)
		}
	}
}

func (e *events) close() {
	_ = e.notify.Close()
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.markers != "" {
		_ = os.RemoveAll(e.markers)
	}
}
