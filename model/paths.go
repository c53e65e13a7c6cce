package model

import (
	"os"
	"path/filepath"
	"strings"
)

// Within reports whether path is dir or lies below it. Both must be clean.
func Within(dir, path string) bool {
	if dir == "" || !strings.HasPrefix(path, dir) {
		return false
	}
	return len(path) == len(dir) || os.IsPathSeparator(path[len(dir)]) || os.IsPathSeparator(dir[len(dir)-1])
}

// Overlap reports whether one of two paths is the other, or lies below it.
func Overlap(a, b string) bool {
	return Within(a, b) || Within(b, a)
}

// Relative spells path from dir with forward slashes, as all output does.
func Relative(dir, path string) string {
	if Within(dir, path) && len(path) > len(dir)+1 && os.IsPathSeparator(path[len(dir)]) {
		return filepath.ToSlash(path[len(dir)+1:])
	}
	if relative, err := filepath.Rel(dir, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(path)
}

// ComparePaths orders paths as if they had forward slashes, so that every system gives the same order.
func ComparePaths(a, b string) int {
	return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b))
}

// IsTemporary reports whether a name is that of a file which a write keeps beside its target for a moment.
func IsTemporary(name string) bool {
	return strings.HasPrefix(name, ".brainwatch-") && strings.Contains(name, ".tmp")
}
