package model

import (
	"path/filepath"
	"slices"

	"brainwatch/model/parallel"
)

// UnignoredFiles returns the absolute paths of the files below top whose name passes keep, and that git
// does not ignore. It enters no symbolic link, no nested repository and no node_modules.
func UnignoredFiles(disk Disk, top string, keep func(name string) bool) []string {
	ignores := NewIgnores(disk, top)
	var all []string
	for level := []string{"."}; len(level) > 0; {
		files, dirs := make([][]string, len(level)), make([][]string, len(level))
		parallel.Each(len(level), func(i int) { files[i], dirs[i] = ignores.unignoredIn(level[i], keep) })
		for _, file := range slices.Concat(files...) {
			all = append(all, filepath.Join(top, filepath.FromSlash(file)))
		}
		level = slices.Concat(dirs...)
	}
	return all
}

func (g *Ignores) unignoredIn(dir string, keep func(name string) bool) (files, dirs []string) {
	entries, _ := g.disk.List(filepath.Join(g.top, filepath.FromSlash(dir))) // what cannot be listed holds nothing
	if _, nested := findEntry(entries, ".git"); nested && dir != "." {
		return nil, nil
	}
	g.listed(dir, entries)
	for _, entry := range entries {
		at := Join(dir, entry.Name)
		switch {
		case entry.Link || entry.Name == ".git" || entry.Name == ".brainwatch" || entry.Name == "node_modules":
		case entry.IsDir() && !g.Excludes(at, true):
			dirs = append(dirs, at)
		case entry.Kind == Regular && keep(entry.Name) && !g.Excludes(at, false):
			files = append(files, at)
		}
	}
	return files, dirs
}
