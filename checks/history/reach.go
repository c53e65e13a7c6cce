package history

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// OutOfReach reports whether a path may rightly be absent from a checkout: it leads out of the workspace, or into a
// submodule, or git ignores it, or a sparse checkout leaves it out. Such a path is never a finding.
func OutOfReach(view checks.View, path string) bool {
	return !model.Within(view.Site().Workspace, view.Abs(path)) || InSubmodule(view, path) || Ignored(view, path) ||
		notCheckedOut(view)[model.Relative(topOf(view), view.Abs(path))]
}

// IsSparse reports whether the checkout leaves out some of the files that git tracks.
func IsSparse(view checks.View) bool { return len(notCheckedOut(view)) > 0 }

// notCheckedOut names the files that a sparse checkout leaves out, and the directories above them.
func notCheckedOut(view checks.View) map[string]bool {
	return checks.Memo(view, "history: not checked out", func(view checks.View) map[string]bool {
		view.FollowGit()
		if repo, ok := git.Find(view.Site().Workspace); !ok || !repo.Sparse() {
			return nil
		}
		listed, _ := view.Git(nil, "ls-files", "-t", "-z", "--full-name") // no answer excuses nothing
		names := map[string]bool{}
		for _, entry := range git.Names(listed) {
			name, skipped := strings.CutPrefix(entry, "S ")
			for ; skipped && name != "." && !names[name]; name = path.Dir(name) {
				names[name] = true
			}
		}
		return names
	})
}

// Ignored reports whether git ignores a path, as a file or as a directory. The path need not exist.
func Ignored(view checks.View, path string) bool {
	top, abs := topOf(view), view.Abs(path)
	if abs == top || !model.Within(top, abs) {
		return false
	}
	for dir := abs; dir != top; {
		dir = filepath.Dir(dir)
		view.Stat(filepath.Join(dir, ".gitignore")) // the shared rules below record no read
	}
	ignores := checks.Memo(view, "history: ignores", func(view checks.View) *model.Ignores {
		view.FollowGit()
		if held := view.FromGit(); held != nil {
			return model.NewIgnores(held, top)
		}
		return model.NewIgnores(model.RealDisk{}, top)
	})
	name := model.Relative(top, abs)
	return ignores.Excludes(name, false) || ignores.Excludes(name, true)
}

// InSubmodule reports whether a path is at or below a submodule, checked out or not, or a nested repository.
func InSubmodule(view checks.View, at string) bool {
	top, abs := topOf(view), view.Abs(at)
	if !model.Within(top, abs) {
		return false
	}
	declared := submodules(view, top)
	for name := model.Relative(top, abs); name != "."; name = path.Dir(name) {
		if slices.Contains(declared, name) || view.Stat(filepath.Join(top, name, ".git")).Exists() {
			return true
		}
	}
	return false
}

var submodulePath = regexp.MustCompile(`(?im)^\s*path\s*=(.*)$`)

func submodules(view checks.View, top string) []string {
	return checks.Memo(view, "history: submodules", func(view checks.View) []string {
		data, _ := view.Read(filepath.Join(top, ".gitmodules")) // most repositories have none
		var names []string
		for _, match := range submodulePath.FindAllSubmatch(data, -1) {
			names = append(names, path.Clean(strings.Trim(string(match[1]), " \t\r\"")))
		}
		return names
	})
}

// topOf is the top of the working tree, or else the workspace.
func topOf(view checks.View) string {
	return checks.Memo(view, "history: top", func(view checks.View) string {
		view.FollowGit()
		if repo, ok := git.Find(view.Site().Workspace); ok {
			return repo.Top
		}
		return view.Site().Workspace
	})
}
