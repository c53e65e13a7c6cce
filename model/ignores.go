package model

import (
	"path"
	"path/filepath"
	"sync"

	"brainwatch/model/ignore"
)

// Ignores knows what git ignores below a directory, and reads each .gitignore once. It is safe for concurrent use.
type Ignores struct {
	disk  Disk
	top   string
	known sync.Map // directory → the ignore.Rules that hold in it
}

// NewIgnores starts at the top of a working tree.
func NewIgnores(disk Disk, top string) *Ignores { return &Ignores{disk: disk, top: top} }

// In returns the rules that hold in a directory, given from the top.
func (g *Ignores) In(dir string) ignore.Rules { return g.listed(dir, nil) }

// listed is In for a caller that may know the directory's entries, which spares a look at the disk.
func (g *Ignores) listed(dir string, entries []Entry) ignore.Rules {
	if known, ok := g.known.Load(dir); ok {
		return known.(ignore.Rules)
	}
	var rules ignore.Rules
	base := ""
	if dir == "." {
		rules = ignore.Base(g.top)
	} else {
		rules, base = g.In(path.Dir(dir)), dir
	}
	if _, listed := findEntry(entries, ".gitignore"); listed || entries == nil {
		if data, err := ReadFile(g.disk, filepath.Join(g.top, filepath.FromSlash(dir), ".gitignore")); err == nil {
			rules = rules.With(base, data)
		}
	}
	g.known.Store(dir, rules)
	return rules
}

// Forget drops what is known at and below a directory that may have been replaced.
func (g *Ignores) Forget(dir string) {
	if _, known := g.known.Load(dir); !known {
		return
	}
	for other := range g.known.Range {
		if Within(dir, other.(string)) {
			g.known.Delete(other)
		}
	}
}
