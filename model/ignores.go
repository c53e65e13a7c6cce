package model

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"brainwatch/model/git"
	"brainwatch/model/ignore"
)

// Ignores knows what git ignores below a directory, and reads each .gitignore once. It is safe for concurrent use.
type Ignores struct {
	disk  Disk
	top   string
	known sync.Map // directory → the *directoryRules that hold in it

	mu sync.Mutex
	// tracked is git's index, sorted. It is asked for only once a pattern has matched.
	tracked []string
	// index is the file that tracked came from, and "" until then or outside a repository.
	index string
	asked bool
}

type directoryRules struct {
	ignore.Rules
	// covered is set when a pattern matches the directory itself, or one above it.
	covered bool
}

// NewIgnores starts at the top of a working tree.
func NewIgnores(disk Disk, top string) *Ignores { return &Ignores{disk: disk, top: top} }

// In returns the rules that hold in a directory, given from the top.
func (g *Ignores) In(dir string) ignore.Rules { return g.listed(dir, nil).Rules }

// Listed tells it the entries of a directory, so that it need not look for a .gitignore there.
func (g *Ignores) Listed(dir string, entries []Entry) { g.listed(dir, entries) }

// listed is In for a caller that may know the directory's entries, which spares a look at the disk.
func (g *Ignores) listed(dir string, entries []Entry) *directoryRules {
	if known, ok := g.known.Load(dir); ok {
		return known.(*directoryRules)
	}
	rules, base := new(directoryRules), ""
	if dir == "." {
		rules.Rules = ignore.Base(g.top)
	} else {
		above := g.listed(path.Dir(dir), nil)
		rules.Rules, rules.covered, base = above.Rules, above.matches(dir, true), dir
	}
	if _, listed := findEntry(entries, ".gitignore"); listed || entries == nil {
		if data, err := ReadFile(g.disk, filepath.Join(g.top, filepath.FromSlash(dir), ".gitignore")); err == nil {
			rules.Rules = rules.With(base, data)
		}
	}
	g.known.Store(dir, rules)
	return rules
}

func (r *directoryRules) matches(at string, isDir bool) bool {
	return r.covered || r.Ignored(at, isDir)
}

// Excludes reports whether git ignores a path, given from the top.
// It never ignores a tracked file, nor a directory that holds one.
func (g *Ignores) Excludes(at string, isDir bool) bool {
	return g.listed(path.Dir(at), nil).matches(at, isDir) && !g.tracks(at)
}

func (g *Ignores) tracks(at string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.asked {
		g.readIndex()
	}
	if _, found := slices.BinarySearch(g.tracked, at); found {
		return true
	}
	i, _ := slices.BinarySearch(g.tracked, at+"/")
	return i < len(g.tracked) && strings.HasPrefix(g.tracked[i], at+"/")
}

// readIndex never asks git what it ignores, since git would open a .gitignore that is a pipe, and wait there.
func (g *Ignores) readIndex() {
	g.asked = true
	if repo, ok := git.Find(g.top); ok {
		g.index = repo.Index()
	}
	g.tracked, _ = tracked(g.disk, g.top) // without git nothing is tracked, and a report names a refusal
}

// IndexDiffers reports whether a change at an absolute path has altered git's index so that
// the answers of Excludes are out of date.
func (g *Ignores) IndexDiffers(changed string) bool {
	g.mu.Lock()
	before, index := g.tracked, g.index
	g.mu.Unlock()
	if !Within(changed, index) {
		return false
	}
	now, _ := git.Tracked(g.top) // as in readIndex
	return g.matchesAnyOf(now, before) || g.matchesAnyOf(before, now)
}

// matchesAnyOf reports whether a pattern matches a path that only the first list has: as a file, or as a submodule.
func (g *Ignores) matchesAnyOf(paths, except []string) bool {
	return slices.ContainsFunc(paths, func(at string) bool {
		if _, inBoth := slices.BinarySearch(except, at); inBoth {
			return false
		}
		rules := g.listed(path.Dir(at), nil)
		return rules.matches(at, false) || rules.matches(at, true)
	})
}

// reset drops all that is known.
func (g *Ignores) reset() {
	g.known.Clear()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tracked, g.index, g.asked = nil, "", false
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
