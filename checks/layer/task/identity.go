package task

import (
	"cmp"
	"os"
	"path/filepath"

	"brainwatch/model/layer/state"
)

// Foreign reports whether the record belongs to another worktree.
func (c *Context) Foreign() bool { return c.Task != nil && isForeign(c.Task, c.Repo.Top) }

func isForeign(task *state.Task, top string) bool {
	return task.Worktree != "" && !sameDirectory(task.Worktree, top)
}

// sameDirectory reports whether two absolute paths are one, however they are spelled.
func sameDirectory(a, b string) bool {
	if filepath.Clean(a) == filepath.Clean(b) {
		return true
	}
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// Position is the checkout's identity without WorkingTree, which alone needs `git status`.
func (c *Context) Position() state.Identity { return c.position() }

func (c *Context) readPosition() state.Identity {
	c.View.FollowGit()
	return state.Identity{
		RepositoryID: resolved(c.Repo.CommonDir),
		Worktree:     resolved(c.Repo.Top),
		Branch:       cmp.Or(branchOf(c.Repo), state.Detached),
		Head:         cmp.Or(c.Repo.Head(), state.NoHead),
	}
}

// resolved spells a directory as git prints it.
func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	return filepath.ToSlash(dir)
}

// Identity is the checkout's, for a new record.
func (c *Context) Identity() (state.Identity, error) {
	identity := c.Position()
	changed, err := c.Status()
	identity.WorkingTree = state.CleanTree
	if len(changed) > 0 {
		identity.WorkingTree = state.DirtyTree
	}
	return identity, err
}

// stateOf compares any record's identity with the checkout.
func (c *Context) stateOf(record state.Identity) state.State {
	return record.StateAt(c.Position(), c.isAncestor)
}

// State is that of the task, which must exist.
func (c *Context) State() state.State { return c.stateOf(c.Task.Identity) }

func (c *Context) isAncestor(head string) bool {
	if known, ok := c.ancestors.Load(head); ok {
		return known.(bool)
	}
	_, err := c.View.AskCommits(nil, "merge-base", "--is-ancestor", head, c.Position().Head)
	c.ancestors.Store(head, err == nil)
	return err == nil
}
