package instructions

// The snapshot lists every file of the workspace that git does not ignore, and reads only the instructions.
// These questions go to that list, so a rule that asks one runs again only when its own answer may differ.

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/instructions"
)

// documentAt returns the document that a path leads to, through symbolic links too, or nil.
func documentAt(view checks.View, at string) *instructions.Document {
	if file, ok := checks.Get[*instructions.Document](view, at); ok && file.Kind != instructions.BrokenLink {
		return file
	}
	file, _ := checks.First[*instructions.Document](view, instructions.AliasKey(at))
	return file
}

// pathsNamed returns the sorted paths of the files and directories of one name. The caller must not alter them.
func pathsNamed(view checks.View, name string) []string { return view.Lookup(model.NameKey(name)) }

// anyEndsIn reports whether the path of a file or directory ends in the segments of a clean path.
func anyEndsIn(view checks.View, segments string) bool {
	suffix := "/" + segments
	return slices.ContainsFunc(pathsNamed(view, path.Base(segments)), func(at string) bool {
		return at == segments || strings.HasSuffix(at, suffix)
	})
}

// filesBelow yields the files at any depth in a directory, the shallowest first.
func filesBelow(view checks.View, top string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for pending := []string{top}; len(pending) > 0; pending = pending[1:] {
			for _, entry := range view.List(pending[0]) {
				at := model.Join(pending[0], entry.Name)
				if entry.IsDir() {
					pending = append(pending, at)
				} else if !yield(at) {
					return
				}
			}
		}
	}
}

// filesMatching yields the files that a glob matches from the directory base.
func filesMatching(view checks.View, base, glob string) iter.Seq[string] {
	fixed, pattern := doublestar.SplitPattern(strings.TrimLeft(strings.TrimPrefix(glob, "./"), "/"))
	top := path.Join(base, fixed)
	ending := pattern[strings.LastIndexAny(pattern, `*?]}\/`)+1:] // rules out most files at little cost
	return func(yield func(string) bool) {
		for file := range filesBelow(view, top) {
			if !strings.HasSuffix(file, ending) {
				continue
			}
			if matched, _ := doublestar.Match(pattern, strings.TrimPrefix(file, top+"/")); matched && !yield(file) {
				return
			}
		}
	}
}
