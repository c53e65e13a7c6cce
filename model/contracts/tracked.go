package contracts

import (
	"path/filepath"
	"slices"

	"brainwatch/model"
	"brainwatch/model/git"
)

// trackedFiles lists git's index, sorted. Git is never asked what it ignores,
// since it would open a .gitignore that is a pipe, and wait there.
func trackedFiles(root string) []string {
	if _, ok := git.Find(root); !ok {
		return nil
	}
	output, _ := git.Run(root, "ls-files", "-z", "--cached") // without git, nothing is tracked
	return slices.Sorted(slices.Values(git.Names(output)))
}

func holds(sorted []string, at string) bool {
	_, found := slices.BinarySearch(sorted, at)
	return found
}

// Untracked lists what git neither tracks nor ignores, scanned or not. A nested repository is one path.
func Untracked(disk model.Disk, root string) []string {
	tracked, ignores := trackedFiles(root), model.NewIgnores(disk, root)
	var found []string
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		dir := pending[0]
		entries, _ := disk.List(filepath.Join(root, dir)) // git also passes over what it cannot list
		for _, entry := range entries {
			at, isDir := model.Join(dir, entry.Name), entry.IsDir() && !entry.Link
			switch {
			case entry.Name == ".git", entry.Kind == model.Special && !entry.Link:
			case holds(tracked, at) && !isDir, ignores.In(dir).Ignored(at, isDir):
			case isDir && !disk.Stat(filepath.Join(root, at, ".git")).Exists():
				pending = append(pending, at)
			case !holds(tracked, at):
				found = append(found, at)
			}
		}
	}
	return found
}
