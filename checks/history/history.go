// Package history tells the sources what git knows of a path or a line. It is no source, and writes nothing.
//
//   - Removals: whether git ever deleted a path, and in which commit.
//   - NeverHeld and Foresee: whether any commit had a path.
//   - MovedTo: where git moved it.
//   - LastChanged and Existed: the commit that last changed a line, and what that commit held.
//   - OutOfReach: whether a path is ignored, not checked out, in a submodule or outside the workspace.
//   - DeadLinks: the relative links of a Markdown file that lead nowhere, each with its fix.
//
// Every question goes through a checks.View, so a rule that asks runs again when the answer may differ. Paths are
// from the view's root, and may start with "../". Answers about commits are remembered, so an edit repeats no
// search. Without git, or where the clone lacks the history, the answer is "unknown" and never a guess.
package history

import (
	"path/filepath"
	"strings"
	"sync"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// A repository is the workspace's, as one view sees it. A "name" in this package is a path from its top.
type repository struct {
	view checks.View
	top  string
	head string
	// clean is set where the view shows head itself, so that the index and the working tree say nothing about it.
	clean bool
}

// open reports false without git, outside a repository, and before the first commit.
func open(view checks.View) (repository, bool) {
	repo := checks.Memo(view, "history: repository", func(view checks.View) repository {
		view.FollowGit()
		found, ok := git.Find(view.Site().Workspace)
		if !ok || !git.Installed() {
			return repository{}
		}
		if held := view.FromGit(); held != nil && held.Commit != "" {
			return repository{top: found.Top, head: held.Commit, clean: true}
		}
		return repository{top: found.Top, head: found.Head()}
	})
	repo.view = view
	return repo, repo.head != ""
}

// name reports false for a path that cannot be asked about: the top, what is outside it, and what breaks a line.
func (r repository) name(path string) (string, bool) {
	abs := r.view.Abs(path)
	name := model.Relative(r.top, abs)
	return name, name != "." && model.Within(r.top, abs) && !strings.ContainsAny(name, "\r\n\x00")
}

func (r repository) path(name string) string {
	return model.Relative(r.view.Dir(), filepath.Join(r.top, filepath.FromSlash(name)))
}

// remembered holds single answers beside those of View.AskCommits, so that each outlives the batch that found it.
func (r repository) remembered() *sync.Map {
	if known := r.view.Site().Commits; known != nil {
		return known
	}
	return new(sync.Map)
}

func pathspec(name string) string { return ":(top,literal)" + name }

// below returns the part of name that follows dir: "" for dir itself, or else one that starts with a slash.
func below(dir, name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, dir)
	return rest, ok && (rest == "" || rest[0] == '/')
}
