package workspace

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// fileChanges keeps what lies in the workspace. A file that was moved across its edge was added or deleted.
func (w *Workspace) fileChanges(differences []git.Difference) []checks.FileChange {
	inside := func(name string) string {
		abs := filepath.Join(w.repo.Top, filepath.FromSlash(name))
		if name == "" || !model.Within(w.Dir(), abs) {
			return ""
		}
		return abs
	}
	var files []checks.FileChange
	for _, difference := range differences {
		file := checks.FileChange{From: inside(difference.From), To: inside(difference.To)}
		if file.From != "" || file.To != "" {
			files = append(files, file)
		}
	}
	return sortedFiles(files)
}

func sortedFiles(files []checks.FileChange) []checks.FileChange {
	slices.SortFunc(files, func(a, b checks.FileChange) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.To, a.From), cmp.Or(b.To, b.From)), cmp.Compare(a.From, b.From))
	})
	return slices.Compact(files)
}

// confirmed drops the files of the working tree that were only touched, or checked out with other line ends.
func (c *Comparison) confirmed(files []checks.FileChange) []checks.FileChange {
	return slices.DeleteFunc(files, func(file checks.FileChange) bool {
		if file.From != file.To {
			return false
		}
		before, beforeErr := model.ReadFile(c.Before.Disk, file.From)
		after, afterErr := model.ReadFile(c.After.Disk, file.To)
		return beforeErr == nil && afterErr == nil && bytes.Equal(withLF(before), withLF(after))
	})
}

func withLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }
