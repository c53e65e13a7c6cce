// Package ignore matches paths against gitignore patterns as git does. Only Base
// reads the disk, and it runs git only to learn a setting.
package ignore

import "strings"

// Rules is an immutable set of ignore files. The zero value ignores nothing.
type Rules struct {
	first    *file
	foldCase bool
}

// A file is a link in a list that runs from the strongest file to the weakest.
type file struct {
	prefix   string // its directory with a slash at the end, or "" for the top
	patterns []pattern
	next     *file
}

// With adds the patterns of an ignore file that lies in dir, a slash path from
// the top ("" for the top itself). A deeper file overrules a shallower one, and
// of two in one directory the one added last decides.
func (r Rules) With(dir string, content []byte) Rules {
	patterns := parsePatterns(string(content), r.foldCase)
	if len(patterns) == 0 {
		return r
	}
	added := file{patterns: patterns}
	if dir != "" && dir != "." {
		added.prefix = r.fold(strings.TrimSuffix(dir, "/")) + "/"
	}
	r.first = insert(r.first, added)
	return r
}

func insert(list *file, added file) *file {
	if list == nil || len(list.prefix) <= len(added.prefix) {
		added.next = list
		return &added
	}
	head := *list
	head.next = insert(list.next, added)
	return &head
}

// Ignored reports whether the patterns exclude this very path, a slash path
// from the top. It suits a walk that never enters an ignored directory.
func (r Rules) Ignored(path string, isDir bool) bool {
	if r.first == nil || path == "" || path == "." {
		return false
	}
	path = r.fold(path)
	name := path[strings.LastIndexByte(path, '/')+1:]
	for f := r.first; f != nil; f = f.next {
		below, ok := strings.CutPrefix(path, f.prefix)
		if !ok {
			continue
		}
		for i := len(f.patterns) - 1; i >= 0; i-- {
			if p := &f.patterns[i]; p.matches(below, name, isDir) {
				return !p.negated
			}
		}
	}
	return false
}

// Covers reports whether path or any directory above it is ignored.
func (r Rules) Covers(path string, isDir bool) bool {
	if r.first == nil {
		return false
	}
	for i := range len(path) {
		if path[i] == '/' && r.Ignored(path[:i], true) {
			return true
		}
	}
	return r.Ignored(path, isDir)
}

func (r Rules) fold(text string) string {
	if !r.foldCase {
		return text
	}
	return lowerASCII(text)
}

// lowerASCII folds as git does, which leaves other alphabets alone.
func lowerASCII(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] = c + 'a' - 'A'
		}
	}
	return string(folded)
}
