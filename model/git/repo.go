// Package git finds repositories by looking at their files, and runs the git
// program where that is not enough. It never lets a repository's configuration
// run code or reach the network.
package git

import (
	"os"
	"path/filepath"
	"strings"
)

// A Repo is one working tree and the directories in which git keeps its state.
type Repo struct {
	Top       string // the top of the working tree
	Dir       string // this working tree's own git directory
	CommonDir string // what all worktrees share; Dir, except in a linked worktree
}

// Find gives the nearest repository that holds dir. It does not run git.
func Find(dir string) (Repo, bool) {
	top, err := filepath.Abs(dir)
	if err != nil {
		return Repo{}, false
	}
	for {
		if repo, ok := repoAt(top); ok {
			return repo, true
		}
		parent := filepath.Dir(top)
		if parent == top {
			return Repo{}, false
		}
		top = parent
	}
}

func repoAt(top string) (Repo, bool) {
	dir := filepath.Join(top, ".git")
	if target, ok := strings.CutPrefix(readText(dir), "gitdir:"); ok {
		dir = absolute(top, strings.TrimSpace(target))
	}
	if !exists(filepath.Join(dir, "HEAD")) {
		return Repo{}, false
	}
	common := absolute(dir, readText(filepath.Join(dir, "commondir")))
	return Repo{Top: top, Dir: dir, CommonDir: common}, true
}

// MainTop is the top of the main worktree. A bare repository has none, so
// each of its worktrees gets its own Top.
func (r Repo) MainTop() string {
	if r.Dir == r.CommonDir {
		return r.Top
	}
	if worktree, ok := r.configuredWorktree(); ok {
		return absolute(r.CommonDir, worktree)
	}
	if filepath.Base(r.CommonDir) == ".git" && !r.coreFlag("bare") {
		return filepath.Dir(r.CommonDir)
	}
	return r.Top
}

// Busy names the operation in progress: "merge", "rebase", "cherry-pick",
// "revert", or "" when there is none.
func (r Repo) Busy() string {
	// A rebase comes first, since it merges and picks as it goes.
	for _, sign := range []struct{ file, operation string }{
		{"rebase-merge", "rebase"},
		{"rebase-apply", "rebase"},
		{"MERGE_HEAD", "merge"},
		{"CHERRY_PICK_HEAD", "cherry-pick"},
		{"REVERT_HEAD", "revert"},
	} {
		if exists(filepath.Join(r.Dir, sign.file)) {
			return sign.operation
		}
	}
	// Between two commits of a series, only the list of those to come is left.
	switch next, _, _ := strings.Cut(readText(filepath.Join(r.Dir, "sequencer", "todo")), " "); next {
	case "pick":
		return "cherry-pick"
	case "revert":
		return "revert"
	}
	return ""
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// readText gives a small plain file without its outer space, and "" for anything else.
func readText(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > 1<<20 {
		return ""
	}
	data, _ := os.ReadFile(path)
	return strings.TrimSpace(string(data))
}
