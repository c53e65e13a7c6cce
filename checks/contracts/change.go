package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/git"
)

// A change is the two sides of what a scope is asked about.
type change struct {
	files []changedFile
	// contracts are those of the after side.
	contracts []*contracts.File
}

// A changedFile has nil for a side on which it is absent or not scanned.
type changedFile struct {
	path          string
	before, after *version
	// named files were given as a PATH, so nothing is known of what changed in them.
	named bool
	// deleted is false for a file that is still there, and only no longer scanned.
	deleted bool
}

type version struct {
	*contracts.File
	text string
}

func versionOf(at string, data []byte) *version {
	file, _ := contracts.Parse(model.File{Path: at, Data: data}).(*contracts.File)
	if file == nil || file.Unscanned != "" {
		return nil
	}
	return &version{file, plainText(data)}
}

func plainText(data []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
}

func reachOf(view checks.View) contracts.Reach {
	return contracts.NewReach(viewDisk{view}, view.Dir())
}

func changeOfPaths(view checks.View, paths []string) (change, error) {
	found := change{contracts: allContracts(view)}
	reach, ignores := reachOf(view), model.NewIgnores(viewDisk{view}, view.Dir())
	for _, abs := range paths {
		if !model.Within(view.Dir(), abs) {
			return found, fmt.Errorf("%s lies outside the workspace", abs)
		}
		at := model.Relative(view.Dir(), abs)
		if !view.Stat(at).Exists() && reach.Covers(at) && !ignores.Excludes(at, false) {
			found.add(changedFile{path: at, after: &version{File: &contracts.File{}}})
		}
		for _, file := range checks.All[*contracts.File](view) {
			if file.Unscanned == "" && (at == "." || model.Within(at, file.Path)) {
				found.add(changedFile{path: file.Path, after: &version{File: file}, named: true})
			}
		}
	}
	slices.SortFunc(found.files, func(a, b changedFile) int { return strings.Compare(a.path, b.path) })
	found.files = slices.CompactFunc(found.files, func(a, b changedFile) bool { return a.path == b.path })
	return found, nil
}

// uncommitted is the change from HEAD to the working tree. It also reports whether the two differ at all.
func uncommitted(view checks.View) (found change, differs bool, err error) {
	if _, ok := git.Find(view.Dir()); !ok {
		return found, false, errors.New("this is no git repository, so give the paths that changed")
	}
	head, err := git.ResolveCommit(view.Dir(), "HEAD") // before the first commit, all is new
	if errors.Is(err, git.ErrRefused) {
		return found, false, err
	}
	paths, err := touchedSince(view, head)
	found.contracts = allContracts(view)
	if err != nil || len(paths) == 0 {
		return found, false, err
	}
	tree, err := treeOf(view, head)
	if err != nil {
		return found, true, err
	}
	before, err := versionsIn(view, tree, paths)
	for _, at := range paths {
		file := changedFile{path: at, before: before[at], deleted: !view.Stat(at).Exists()}
		if view.Document(at) != nil {
			data, _ := view.Read(at)
			file.after = versionOf(at, data)
		}
		found.add(file)
	}
	return found, true, err
}

// touchedSince lists, sorted, the paths that may differ between a commit and the working tree.
func touchedSince(view checks.View, commit string) ([]string, error) {
	args := []string{"diff", "-z", "--name-only", "--no-renames", "--relative", commit, "--"}
	if commit == "" {
		args = []string{"ls-files", "-z", "--cached"}
	}
	tracked, err := view.Git(nil, args...)
	paths := append(git.Names(tracked), contracts.Untracked(viewDisk{view}, view.Dir())...)
	slices.Sort(paths)
	return slices.Compact(paths), err
}

func (c *change) add(file changedFile) {
	if file.before != nil || file.after != nil {
		c.files = append(c.files, file)
	}
}

// changeOfRange reads A..B from their merge base, or one commit from its first parent.
func changeOfRange(view checks.View, revisions string) (change, error) {
	start, end, isRange := strings.Cut(revisions, "..")
	if !isRange {
		end = start
	}
	last, err := git.ResolveCommit(view.Dir(), cmp.Or(strings.TrimPrefix(end, "."), "HEAD"))
	if err != nil {
		return change{}, err
	}
	var base string
	if isRange {
		base, err = git.MergeBase(view.Dir(), cmp.Or(start, "HEAD"), last)
	} else {
		base, err = git.FirstParent(view.Dir(), last)
	}
	if err != nil {
		return change{}, err
	}
	old, oldErr := treeOf(view, base)
	now, nowErr := treeOf(view, last)
	if err := cmp.Or(oldErr, nowErr); err != nil {
		return change{}, err
	}
	return changeOfTrees(view, old, now)
}

func changeOfTrees(view checks.View, old, now map[string]string) (change, error) {
	both := maps.Clone(old)
	maps.Copy(both, now)
	var changed, needed []string
	for _, at := range slices.Sorted(maps.Keys(both)) {
		if old[at] != now[at] {
			changed = append(changed, at)
		}
		if old[at] != now[at] || contracts.IsContract(at) {
			needed = append(needed, at)
		}
	}
	before, beforeErr := versionsIn(view, old, changed)
	after, afterErr := versionsIn(view, now, needed)
	var found change
	for _, at := range changed {
		found.add(changedFile{path: at, before: before[at], after: after[at], deleted: now[at] == ""})
	}
	for _, at := range needed {
		if after[at] != nil && after[at].Contract != nil {
			found.contracts = append(found.contracts, after[at].File)
		}
	}
	return found, cmp.Or(beforeErr, afterErr)
}

func treeOf(view checks.View, commit string) (map[string]string, error) {
	if commit == "" {
		return map[string]string{}, nil
	}
	tree, err := git.Tree(view.Dir(), commit)
	reach := reachOf(view)
	maps.DeleteFunc(tree, func(at, _ string) bool { return !reach.Covers(path.Clean(at)) })
	return tree, err
}

func versionsIn(view checks.View, tree map[string]string, paths []string) (map[string]*version, error) {
	var hashes []string
	for _, at := range paths {
		if tree[at] != "" {
			hashes = append(hashes, tree[at])
		}
	}
	blobs, err := git.Blobs(view.Git, hashes)
	versions := map[string]*version{}
	for _, at := range paths {
		if data, ok := blobs[tree[at]]; ok {
			versions[at] = versionOf(at, data)
		}
	}
	return versions, err
}
