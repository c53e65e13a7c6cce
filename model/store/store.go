// Package store is the one writer. It commits a Change whole or not at all,
// records it in the ledger, and can reverse it. It knows bytes and no rule.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"brainwatch/model"
)

// DirName is the directory of a workspace that holds the lock, the journal, the ledger and undo data.
const DirName = ".brainwatch"

// formatVersion is written to the journal and to each line of the ledger.
const formatVersion = 2

// The reasons for which a write is turned down with nothing changed.
var (
	ErrStale   = errors.New("it changed after the change was planned")
	ErrRefused = errors.New("refused")
	ErrNoEntry = errors.New("no such entry")
)

// A Store is the state directory of one workspace. Reading it never creates it.
type Store struct {
	home string
}

// Open returns the store of the workspace at home.
func Open(home string) Store { return Store{home: resolve(home)} }

// Home is the workspace.
func (s Store) Home() string { return s.home }

// LedgerPath is the file that grows with every write.
func (s Store) LedgerPath() string { return s.own("ledger.jsonl") }

func (s Store) journalPath() string { return s.own("journal.json") }

func (s Store) own(names ...string) string {
	return filepath.Join(append([]string{s.home, DirName}, names...)...)
}

func (s Store) abs(path string) string {
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.home, path)
}

func (s Store) relative(abs string) string { return model.Relative(s.home, abs) }

// Pending reports whether a write is under way, or was interrupted and waits for recovery.
func (s Store) Pending() bool {
	_, err := os.Lstat(s.journalPath())
	return err == nil
}

// SetAside lists, by absolute path, the versions of files that were kept because a write met an edit.
func (s Store) SetAside() []string {
	var paths []string
	_ = filepath.WalkDir(s.own("recovered"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// A Writer holds the lock.
type Writer struct {
	Store
	// Recovered says what was done about an interrupted write, and names each version that was set aside.
	Recovered []string

	// interrupted is set during recovery, when a staged file may be half written.
	interrupted bool

	lock    *flock.Flock
	allowed []string
	// beforeStep lets tests fail or kill the writer between any two steps.
	beforeStep func(step string) error
}

// Lock waits for other writers, and then recovers what an interrupted one left.
// The Writer touches only the workspace and the places in also, symbolic links resolved.
func (s Store) Lock(also ...string) (*Writer, error) {
	if err := s.refuseLinks(); err != nil {
		return nil, err
	}
	for _, dir := range []string{s.own(), s.own("objects")} {
		if err := os.Mkdir(dir, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
	}
	writer := &Writer{Store: s, lock: flock.New(s.own("lock")), allowed: append([]string{s.home}, also...)}
	if err := writer.lock.Lock(); err != nil {
		return nil, fmt.Errorf("lock %s: %w", s.own("lock"), err)
	}
	writing.RLock()
	defer writing.RUnlock()
	err := writer.ignoreSelf()
	if err == nil {
		err = writer.recover()
	}
	if err != nil {
		writer.Unlock()
		return nil, err
	}
	writer.packPlainObjects()
	return writer, nil
}

// Unlock lets the next writer in.
func (w *Writer) Unlock() { _ = w.lock.Close() }

func (w *Writer) step(name string) error {
	if w.beforeStep == nil {
		return nil
	}
	return w.beforeStep(name)
}
