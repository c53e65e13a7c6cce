package seats

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
	stored "brainwatch/model/review"
	"brainwatch/model/store"
)

// A tree is what a reader must leave alone: HEAD, and the paths that `git status` lists.
type tree struct {
	head  string
	dirty []string
}

func (r *run) look() (tree, error) {
	head, _ := git.ResolveCommit(r.w.Dir(), "HEAD") // a seat may have left none
	dirty, err := git.Dirty(r.w.Dir(), ".", ":!"+stored.Dir, ":!"+store.DirName)
	if err != nil {
		return tree{}, fmt.Errorf("git cannot tell whether the work tree is clean: %w", err)
	}
	slices.Sort(dirty)
	return tree{head, dirty}, nil
}

func (t tree) equals(other tree) bool {
	return t.head == other.head && slices.Equal(t.dirty, other.dirty)
}

// isAsLeftBy reports whether a writer's commit is the only change.
func (t tree) isAsLeftBy(writer *try, before tree) bool {
	return t.head == writer.left.head && len(without(t.dirty, before.dirty)) == 0
}

// since says what differs from an earlier tree.
func (t tree) since(before tree) string {
	changes := slices.Concat(without(t.dirty, before.dirty), without(before.dirty, t.dirty))
	if t.head != before.head {
		changes = slices.Insert(changes, 0, fmt.Sprintf("HEAD moved from %.12s to %.12s", before.head, t.head))
	}
	return checks.Some(changes)
}

func without(paths, sorted []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, isListed := slices.BinarySearch(sorted, path)
		return isListed
	})
}

// stamps differs once a file at or below the paths is written, even with the bytes that it had.
func (r *run) stamps(paths []string) string {
	var text strings.Builder
	stamp := func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(&text, path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	}
	for _, path := range paths {
		_ = filepath.WalkDir(filepath.Join(r.w.Dir(), path), stamp) // stamp returns no error
	}
	return text.String()
}
