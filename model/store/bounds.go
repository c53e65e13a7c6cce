package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
)

// A repository can bring along links, and a journal of its own making. These checks keep both from
// steering a write. Recovery makes them before each step, since an earlier step may have moved a link.

// mayTouch takes a path whose links are resolved.
func (w *Writer) mayTouch(path string) error {
	isGit := func(name string) bool { return strings.EqualFold(name, ".git") }
	inGit := slices.ContainsFunc(strings.Split(w.relative(path), "/"), isGit)
	for _, place := range w.allowed {
		place = resolve(place)
		if place == path || model.Within(place, path) && !inGit {
			return nil
		}
	}
	return fmt.Errorf("%w: %s lies outside the workspace's own files", ErrRefused, path)
}

// mayReplace is mayTouch for the name itself, which may be that of a link.
func (w *Writer) mayReplace(path string) error { return w.mayTouch(resolveParent(path)) }

func (w *Writer) mayMove(move MoveRecord) error {
	for _, end := range []string{move.From, move.To} {
		path := resolveParent(w.abs(end))
		if model.Overlap(strings.ToLower(w.own()), strings.ToLower(path)) {
			return fmt.Errorf("%w: %s cannot be moved", ErrRefused, end)
		}
		if err := w.mayTouch(path); err != nil {
			return err
		}
	}
	return nil
}

func resolveParent(path string) string {
	return filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path))
}

// checkJournal turns down, before anything is touched, a journal that reaches outside.
func (w *Writer) checkJournal(entry Entry) error {
	var err error
	for _, dir := range entry.Made {
		err = errors.Join(err, w.mayMake(w.abs(dir)))
	}
	for _, file := range entry.Files {
		err = errors.Join(err, w.mayEdit(file))
	}
	for _, move := range entry.Moves {
		err = errors.Join(err, w.mayMove(move))
	}
	return err
}

// refuseLinks keeps a repository from steering our own files to a place of its choice.
func (s Store) refuseLinks(also ...string) error {
	for _, name := range append([]string{"", "objects", "recovered", "lock", "ledger.jsonl", "journal.json"}, also...) {
		if info, err := os.Lstat(s.own(name)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%w: %s is a symbolic link; remove it", ErrRefused, s.own(name))
		}
	}
	return nil
}
