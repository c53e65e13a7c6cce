package instructions

// A loader plays one agent. Its picks are the files that it finds from one directory, by its row of the table.
// A load is the picks of each directory from the root down to a path, each followed by what it imports.

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/instructions"
)

// When says at which moment an agent loads a file.
type When string

// The moments: at its start, when it works at or on a path, and when it or a person asks.
const (
	Always   When = "always"
	OnPath   When = "path"
	OnDemand When = "demand"
)

// sooner orders the moments as they are declared.
func sooner(a, b When) int {
	order := []When{Always, OnPath, OnDemand}
	return slices.Index(order, a) - slices.Index(order, b)
}

type loader struct {
	agent
	view checks.View
	// trouble is why the agent's settings were not applied.
	trouble error
}

func newLoader(view checks.View, row agent) loader {
	row, trouble := row.configured(view)
	return loader{agent: row, view: view, trouble: trouble}
}

// A pick is a file that an agent takes.
type pick struct {
	// path is the real one. An imported file need have no document.
	path string
	file *instructions.Document
	when When
	// via is the importer, the symbolic link or the glob, if any.
	via string
	// dir is where it was found from. With globs, it is taken only for a path that one matches from there.
	dir     string
	globs   []string
	imports bool
}

// forPath returns what the agent loads for a clean path from the root, in order.
func (l loader) forPath(at string) []pick {
	var byDirectory, byGlob, onDemand []pick
	for _, dir := range directoriesDownTo(at) {
		for _, found := range l.picksIn(dir) {
			switch glob := matchingGlob(found, at); {
			case found.when == OnDemand:
				onDemand = append(onDemand, found)
			case len(found.globs) == 0:
				byDirectory = append(byDirectory, found)
			case glob != "":
				found.via = glob
				byGlob = append(byGlob, found)
			}
		}
	}
	byPath := func(a, b pick) int { return strings.Compare(a.path, b.path) }
	slices.SortStableFunc(byGlob, byPath)
	slices.SortStableFunc(onDemand, byPath)
	return l.withImports(slices.Concat(byDirectory, byGlob, onDemand))
}

// anywhere returns each file that the agent loads for some path, as it does soonest.
func (l loader) anywhere() []pick {
	var picks []pick
	for _, dir := range directoriesWith(l.view, instructions.Memory, instructions.Rule, instructions.Skill,
		instructions.Subagent, instructions.Command) {
		picks = append(picks, l.picksIn(dir)...)
	}
	slices.SortStableFunc(picks, func(a, b pick) int { return sooner(a.when, b.when) })
	return l.withImports(picks)
}

func (l loader) picksIn(dir string) []pick {
	picks := l.memoryIn(dir)
	for i, place := range l.places {
		if place.file == "" && (dir == "." || !place.rootOnly) {
			for _, found := range shelvesOf(l.view, place.kind)[shelf{dir, place.tool}] {
				picks[i] = append(picks[i], l.take(place, dir, found)...)
			}
		}
	}
	return slices.Concat(picks...)
}

// memoryIn returns, for each place, the pick that it names outright. It reads no rule or skill, so that an edit
// to one runs no check of the memory files again.
func (l loader) memoryIn(dir string) [][]pick {
	picks := make([][]pick, len(l.places))
	for i, place := range l.places {
		if place.file == "" || place.rootOnly && dir != "." {
			continue
		}
		at := path.Join(dir, place.file)
		picks[i] = l.take(place, dir, sighting{at, documentAt(l.view, at)})
		if l.onePerDirectory && len(picks[i]) > 0 {
			break
		}
	}
	return picks
}

// take returns the pick for a file at a place, unless the agent skips it.
func (l loader) take(place place, dir string, found sighting) []pick {
	file := found.file
	if file == nil || l.skips(file) {
		return nil
	}
	taken := pick{path: file.Path, file: file, when: OnPath, dir: dir, imports: place.imports}
	if found.at != file.Path {
		taken.via = found.at
	}
	applies := place.alwaysApply && strings.EqualFold(file.Get("alwaysApply").Text, "true")
	if place.kind == instructions.Rule && !applies {
		taken.globs = instructions.GlobsIn(file.Get(place.tool.GlobKey()))
	}
	switch {
	case len(taken.globs) > 0:
	case place.onDemand && !applies:
		taken.when = OnDemand
	case dir == ".":
		taken.when = Always
	}
	return []pick{taken}
}

func (l loader) skips(file *instructions.Document) bool {
	isEmpty := file.Lines == 0
	wasNotRead := isEmpty && file.Fault != nil
	return wasNotRead || isEmpty && l.onePerDirectory || l.isTooLarge(file.Bytes)
}

func (l loader) isTooLarge(bytes int) bool { return l.largestFile > 0 && bytes > l.largestFile }

// withImports puts each import after its importer, and keeps each real file once.
func (l loader) withImports(picks []pick) []pick {
	var all []pick
	hopsLeft := map[string]int{}
	var add func(taken pick, hops int)
	add = func(taken pick, hops int) {
		before, seen := hopsLeft[taken.path]
		if !seen {
			all = append(all, taken)
		} else if hops <= before {
			return
		}
		hopsLeft[taken.path] = hops // a shorter chain to a file that is there already may still reach further
		if hops == 0 {
			return
		}
		for _, next := range l.importsOf(taken.file) {
			add(pick{path: next.path, file: next.file, when: taken.when, via: taken.path, dir: taken.dir}, hops-1)
		}
	}
	for _, taken := range picks {
		if taken.imports {
			add(taken, l.hops)
		} else {
			add(taken, 0)
		}
	}
	return all
}

// A hop is an import that leads to a file of the workspace.
type hop struct {
	instructions.Reference
	path string
	file *instructions.Document
}

func (l loader) importsOf(file *instructions.Document) []hop {
	if file == nil || !file.HasImports {
		return nil
	}
	var hops []hop
	for _, reference := range file.References {
		at := path.Join(path.Dir(file.Path), reference.Target)
		if reference.Kind != instructions.Import || !filepath.IsLocal(at) {
			continue
		}
		if target := documentAt(l.view, at); target != nil {
			if !l.skips(target) {
				hops = append(hops, hop{reference, target.Path, target})
			}
		} else if real, ok := realFile(l.view, at); ok {
			hops = append(hops, hop{reference, real, nil})
		}
	}
	return hops
}

// realFile follows the links on a path, which must end at a regular file in the workspace.
func realFile(view checks.View, at string) (string, bool) {
	if view.Stat(at).Kind != model.Regular {
		return "", false
	}
	real, err := view.EvalSymlinks(at)
	if err != nil {
		return at, true // it exists only in a draft
	}
	return model.Relative(view.Dir(), real), model.Within(view.Dir(), real)
}

// matchingGlob returns the first of a pick's globs that matches a path at or below its directory, or "".
func matchingGlob(rule pick, at string) string {
	below := strings.TrimPrefix(at, rule.dir+"/")
	if at == rule.dir {
		below = ""
	}
	for _, glob := range rule.globs {
		if matched, _ := doublestar.Match(strings.TrimLeft(strings.TrimPrefix(glob, "./"), "/"), below); matched {
			return glob
		}
	}
	return ""
}

// directoriesDownTo ends with the path itself, in which nothing is found if it is a file.
func directoriesDownTo(at string) []string {
	dirs := []string{at}
	for at != "." {
		at = path.Dir(at)
		dirs = append(dirs, at)
	}
	slices.Reverse(dirs)
	return dirs
}

// directoriesWith returns the root, and then each directory from which a file of some kinds is found.
func directoriesWith(view checks.View, kinds ...instructions.Kind) []string {
	var dirs []string
	for _, kind := range kinds {
		for shelf := range shelvesOf(view, kind) {
			if shelf.base != "." {
				dirs = append(dirs, shelf.base)
			}
		}
	}
	slices.Sort(dirs)
	return append([]string{"."}, slices.Compact(dirs)...)
}

// A shelf is a tool's directory in base, or base itself.
type shelf struct {
	base string
	tool instructions.Tool
}

// A sighting is a file under one of its names.
type sighting struct {
	at   string
	file *instructions.Document
}

// shelvesOf groups the files of a kind by where they are found, each group by path.
func shelvesOf(view checks.View, kind instructions.Kind) map[shelf][]sighting {
	return checks.Memo(view, "shelves of "+string(kind), func(view checks.View) map[shelf][]sighting {
		shelves := map[shelf][]sighting{}
		for _, file := range checks.Find[*instructions.Document](view, instructions.KindKey(kind)) {
			for _, place := range file.Places {
				if key := (shelf{place.Base, place.Tool}); place.Kind == kind {
					shelves[key] = append(shelves[key], sighting{place.Path, file})
				}
			}
		}
		return shelves
	})
}
