package task

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// Status lists, sorted, the paths of `git status`: untracked files singly, and both names of a rename.
// The caller must not change them.
func (c *Context) Status() ([]string, error) { return c.status() }

func (c *Context) readStatus() ([]string, error) {
	c.View.FollowGit()
	output, err := git.Run(c.Repo.Top, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
	var changed []string
	for _, entry := range git.Names(output) {
		changed = append(changed, c.fromRoot(entry[len("XY "):]))
	}
	slices.Sort(changed)
	return slices.Compact(changed), err
}

// fromRoot respells a path that git gave from the top.
func (c *Context) fromRoot(name string) string {
	return model.Relative(c.View.Dir(), filepath.Join(c.Repo.Top, name))
}

// Touched lists, sorted, the files that are uncommitted or were committed since the task began.
// The caller must not change them.
func (c *Context) Touched() ([]string, error) { return c.touched() }

func (c *Context) readTouched() ([]string, error) {
	uncommitted, statusErr := c.Status()
	committed, err := c.committed()
	touched := slices.Concat(uncommitted, committed)
	touched = slices.DeleteFunc(touched, c.neverCounts)
	slices.Sort(touched)
	return slices.Compact(touched), errors.Join(statusErr, err)
}

// committed lists what differs between the task's head and HEAD.
func (c *Context) committed() ([]string, error) {
	head := c.Position().Head
	if c.Task == nil || head == state.NoHead || c.Task.Head == head {
		return nil, nil
	}
	args := []string{"diff-tree", "-r", "-z", "--name-only", "--no-renames", c.Task.Head, head, "--"}
	if c.Task.Head == state.NoHead {
		args = []string{"ls-tree", "-r", "-z", "--name-only", "--full-tree", head}
	} else if !state.IsHash(c.Task.Head) {
		return nil, nil
	}
	output, err := c.View.AskCommits(nil, args...)
	if err != nil && c.Task.Head != state.NoHead && !c.knows(c.Task.Head) {
		return nil, nil
	}
	names := git.Names(output)
	for i, name := range names {
		names[i] = c.fromRoot(name)
	}
	return names, err
}

func (c *Context) knows(head string) bool {
	_, err := c.View.AskCommits(nil, "cat-file", "-e", head+"^{commit}")
	return err == nil
}

// neverCounts reports whether a file is one that no task touches: the layer's, brainwatch's, or a generated one.
func (c *Context) neverCounts(file string) bool {
	ours := model.Relative(c.View.Dir(), filepath.Join(c.View.Site().Workspace, ".brainwatch"))
	if state.Contains(layer.Dir, file) || state.Contains(ours, file) {
		return true
	}
	for _, projection := range keysOf(c.Policy).Get("projections").List() {
		if path.Clean(strings.TrimLeft(projection.Get("target").Text, "/")) == file {
			return true
		}
	}
	return false
}

// Outside lists the touched files that the scope does not contain. The task must exist.
func (c *Context) Outside() ([]string, error) {
	touched, err := c.Touched()
	return slices.DeleteFunc(slices.Clone(touched), c.Task.InScope), err
}

// Inside lists the touched files that the scope contains. The task must exist.
func (c *Context) Inside() ([]string, error) {
	touched, err := c.Touched()
	isOutside := func(file string) bool { return !c.Task.InScope(file) }
	return slices.DeleteFunc(slices.Clone(touched), isOutside), err
}

// branchOf is "" for a detached HEAD. Only a repository that keeps its refs in a table needs a run of git.
func branchOf(repo git.Repo) string {
	const inTable = ".invalid"
	head, _ := os.ReadFile(filepath.Join(repo.Dir, "HEAD")) // git.Find has seen it
	branch, onBranch := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/")
	if !onBranch {
		return ""
	} else if branch != inTable {
		return branch
	}
	output, _ := git.Run(repo.Top, "symbolic-ref", "--quiet", "HEAD") // no answer, no branch
	return strings.TrimPrefix(strings.TrimSpace(string(output)), "refs/heads/")
}
