package task

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// unsurveyed names the directories in which no source is looked for, and which so are not watched anyway.
var unsurveyed = []string{"node_modules", "vendor", "testdata", "templates"}

// follows lists what the board depends on, beside the work tree, HEAD and the index.
func (c *Context) follows() []string {
	common := c.Repo.CommonDir
	paths := []string{
		c.View.Abs(c.Path()), c.View.Abs(c.Path("checkpoints")), c.View.Abs(c.Path("handovers")),
		filepath.Join(common, "worktrees"),
	}
	if branch := c.Position().Branch; branch != state.Detached {
		paths = append(paths, filepath.Join(common, "refs", "heads", filepath.FromSlash(branch)))
	}
	linked, _ := c.View.ReadDir(filepath.Join(common, "worktrees")) // absent until there is a second worktree
	for _, entry := range linked {
		paths = append(paths, filepath.Join(common, "worktrees", entry.Name, "gitdir"))
	}
	_, roots := c.OtherRoots()
	for _, root := range roots {
		manifest := filepath.Join(root, layer.ManifestPath)
		data, _ := c.View.Read(manifest) // without one, the usual places
		local := layer.LayoutOf(front.ParseLenientYAML(data).Value).Local
		paths = append(paths, manifest, filepath.Join(root, local, "state", state.TaskFile))
	}
	if c.Active() {
		paths = append(paths, c.unsurveyedDirs()...)
		if len(c.Task.Requires) > 0 {
			paths = append(paths, c.dirsBelow(filepath.Join(common, "refs", "remotes"))...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// dirsBelow lists dir and the directories in it, at any depth.
func (c *Context) dirsBelow(dir string) []string {
	dirs := []string{dir}
	entries, _ := c.View.ReadDir(dir) // what is absent is watched for its arrival
	for _, entry := range entries {
		if entry.IsDir() && !entry.Link {
			dirs = append(dirs, c.dirsBelow(filepath.Join(dir, entry.Name))...)
		}
	}
	return dirs
}

// unsurveyedDirs lists the directories in which a save can touch a file without the workspace hearing of it.
func (c *Context) unsurveyedDirs() []string {
	args := []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--directory"}
	output, _ := git.Run(c.Repo.Top, args...) // the rows say so if git fails
	workspace := c.View.Site().Workspace
	found := map[string]bool{}
	note := func(dir string) {
		for ; dir != "." && !found[dir]; dir = path.Dir(dir) {
			found[dir] = true
		}
	}
	for _, name := range git.Names(output) {
		note(path.Dir(name)) // that of "dir/" is the directory itself
	}
	changed, _ := c.Status()
	for _, name := range changed {
		note(path.Dir(model.Relative(c.Repo.Top, c.View.Abs(name))))
	}
	isUnsurveyed := func(name string) bool { return name == ".." || slices.Contains(unsurveyed, name) }
	var dirs []string
	for dir := range found {
		abs := filepath.Join(c.Repo.Top, dir)
		if slices.ContainsFunc(strings.Split(model.Relative(workspace, abs), "/"), isUnsurveyed) {
			dirs = append(dirs, abs)
		}
	}
	return dirs
}

// countdown says how long it is until due, rounded up, and when that text next changes. It is "" once due has passed.
func countdown(now, due time.Time) (text string, until time.Time) {
	left := due.Sub(now)
	if left < 0 {
		return "", time.Time{}
	}
	unit, suffix := time.Minute, "m"
	if left > 2*time.Hour {
		unit, suffix = time.Hour, "h"
	}
	whole := (left - 1) / unit
	until = due.Add(-whole * unit)
	if whole == 0 {
		until = due.Add(time.Second) // a checkpoint is late only after its moment
	}
	return strconv.Itoa(int(whole)+1) + suffix, until
}
