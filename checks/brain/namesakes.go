package brain

import (
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

// A fileIndex finds the files of a brain by what a dead link may have left of their names.
type fileIndex struct {
	byName, byLooseName, byLoosePath map[string][]string
}

func filesOf(view checks.View) fileIndex {
	return checks.Memo(view, "files by name", func(view checks.View) fileIndex {
		files := fileIndex{map[string][]string{}, map[string][]string{}, map[string][]string{}}
		walk(view, ".", func(at string) {
			add := func(index map[string][]string, key string) { index[key] = append(index[key], at) }
			add(files.byName, brain.Composed(path.Base(at)))
			add(files.byLooseName, loosely(path.Base(at)))
			add(files.byLoosePath, loosely(at))
		})
		return files
	})
}

// loosely is a name without its letter case and its .md.
func loosely(name string) string {
	return strings.TrimSuffix(strings.ToLower(brain.Composed(name)), ".md")
}
