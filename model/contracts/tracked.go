package contracts

import (
	"path/filepath"
	"slices"

	"brainwatch/model"
	"brainwatch/model/git"
)

func holds(sorted []string, at string) bool {
	_, found := slices.BinarySearch(sorted, at)
	return found
}

// Untracked lists what git neither tracks nor ignores, scanned or not. A nested repository is one path.
func Untracked(disk model.Disk, root string) []string {
	tracked, _ := git.Tracked(root) // without git, nothing is tracked
	ignores := model.NewIgnores(disk, root)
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
