package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"brainwatch/model"
)

// events watches directories, never files: a save by rename would drop a file's watch.
type events struct {
	watcher *Watcher
	notify  *fsnotify.Watcher
	add     func(dir string) error
	// markers is a private directory. One queue serves all watches, so the event
	// for a file made there comes after those for all that happened before.
	markers string
	marked  chan struct{}

	mu      sync.Mutex
	scope   Scope
	singles []string
	inTree  map[string]bool
	// lookouts are watched only for the singles, or for a tree that may come and go.
	lookouts map[string]bool
}

func newEvents(watcher *Watcher) (backend, error) {
	notify, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		return nil, err
	}
	e := &events{watcher: watcher, notify: notify, add: notify.Add, marked: make(chan struct{}, 1), inTree: map[string]bool{}}
	go e.listen()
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
	return e.postLookouts()
}

func (e *events) rewalk() error {
	before := e.inTree
	e.inTree = map[string]bool{}
	for _, tree := range e.scope.Trees {
		if err := unsupported(tree); err != nil {
			return err
		}
		if err := e.descend(tree); err != nil {
			return err
		}
	}
	for dir := range before {
		if !e.inTree[dir] && !e.lookouts[dir] {
			_ = e.notify.Remove(dir)
		}
	}
	return nil
}

// descend adds the watch before it lists, since a new directory fills before it is watched.
func (e *events) descend(dir string) error {
	if e.inTree[dir] {
		return nil
	}
	if err := e.add(dir); err != nil {
		return unlessGone(err)
	}
	e.inTree[dir] = true
	entries, _ := os.ReadDir(dir)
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

func (e *events) postLookouts() error {
	wanted := map[string]bool{}
	for _, path := range slices.Concat(e.singles, e.scope.Trees) {
		wanted[nearestDirectory(filepath.Dir(path))] = true
		wanted[nearestDirectory(path)] = true
	}
	for dir := range e.lookouts {
		if !wanted[dir] && !e.inTree[dir] {
			_ = e.notify.Remove(dir)
		}
	}
	e.lookouts = wanted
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

func (e *events) listen() {
	for {
		var err error
		select {
		case event, open := <-e.notify.Events:
			if !open {
				return
			}
			err = e.handle(event)
		case _, open := <-e.notify.Errors:
			if !open {
				return
			}
			err = e.startOver()
		}
		if err != nil {
			go e.watcher.fail(e, err)
		}
	}
}

// startOver answers an overflow of the queue, after which no watch's name can be trusted.
func (e *events) startOver() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.watcher.noteLoss()
	for dir := range e.inTree {
		_ = e.notify.Remove(dir)
	}
	return errors.Join(e.rewalk(), e.postLookouts())
}

func (e *events) handle(event fsnotify.Event) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	path := filepath.Clean(event.Name)
	if e.markers != "" && model.Within(e.markers, path) {
		if event.Has(fsnotify.Remove) {
			select {
			case e.marked <- struct{}{}:
			default:
			}
		}
		return nil
	}
	inTree := e.inTree[filepath.Dir(path)]
	overlaps := func(other string) bool { return model.Overlap(path, other) }
	if !inTree && !slices.ContainsFunc(e.singles, overlaps) && !slices.ContainsFunc(e.scope.Trees, overlaps) {
		return nil
	}
	defer e.watcher.note(path) // only once the watches below it are in place
	if !event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename | fsnotify.Chmod) {
		return nil
	}
	wasWatched := e.inTree[path] || e.lookouts[path]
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
	return e.repost(path)
}

// repost follows a directory that came or went on the way to a tree or a single path.
func (e *events) repost(dir string) error {
	leadsTo := func(path string) bool { return model.Within(dir, path) }
	if !slices.ContainsFunc(e.singles, leadsTo) && !slices.ContainsFunc(e.scope.Trees, leadsTo) {
		return nil
	}
	if err := e.postLookouts(); err != nil {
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
	for _, watched := range []map[string]bool{e.inTree, e.lookouts} {
		for other := range watched {
			if model.Within(dir, other) {
				_ = e.notify.Remove(other)
				delete(watched, other)
			}
		}
	}
}

func (e *events) flush() {
	if runtime.GOOS != "linux" || e.mark() != nil {
		e.watcher.noteLoss() // elsewhere events keep no order across directories
		return
	}
	select {
	case <-e.marked:
	case <-time.After(2 * time.Second):
		e.watcher.noteLoss()
	}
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

func (e *events) close() {
	_ = e.notify.Close()
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.markers != "" {
		_ = os.RemoveAll(e.markers)
	}
}
