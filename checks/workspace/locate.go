package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// locate finds git's top level, else the nearest ancestor that holds a source, else the directory itself.
func (w *Workspace) locate() string {
	start := cmp.Or(w.options.Root, w.options.Dir)
	if w.options.Workspace != "" {
		return w.options.Workspace
	}
	if repo, ok := git.Find(start); ok {
		return repo.Top
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if w.holdsSource(dir) {
			if isCustomaryRoot(filepath.Base(dir)) {
				return filepath.Dir(dir)
			}
			return dir
		}
		if dir == filepath.Dir(dir) || dir == start && len(w.rootsBelow(start, 0)) > 0 {
			return start
		}
	}
}

// holdsSource looks only nearby, since an ancestor may be a whole home directory.
func (w *Workspace) holdsSource(dir string) bool {
	if w.options.Root != "" {
		return dir == w.options.Root
	}
	return len(w.rootsBelow(dir, 1)) > 0 || slices.ContainsFunc(w.rootsBelow(dir, 2), func(root string) bool {
		return root != dir && (dir == w.options.Dir || model.Within(root, w.options.Dir) || !isShared(dir))
	})
}

// isShared knows the directories whose children have nothing to do with each other.
func isShared(dir string) bool {
	return filepath.Dir(filepath.Dir(dir)) == filepath.Dir(dir)
}

func (w *Workspace) rootsBelow(dir string, depth int) []string {
	survey := w.newSurvey(dir, Sources())
	survey.Walk(depth)
	var roots []string
	for _, at := range w.placesIn(survey, Sources()) {
		if model.Within(dir, at.dir) {
			roots = append(roots, at.dir)
		}
	}
	return roots
}

// isCustomaryRoot reports whether a directory of this name lies directly in its workspace.
func isCustomaryRoot(name string) bool {
	return slices.ContainsFunc(Sources(), func(source *checks.Source) bool {
		return slices.ContainsFunc(source.Always, func(mark string) bool { return strings.HasPrefix(mark, name+"/") })
	})
}

func (w *Workspace) newSurvey(dir string, sources []*checks.Source) *model.Survey {
	var always []string
	for _, source := range sources {
		always = append(always, source.Always...)
	}
	isMark := func(name string) bool {
		return slices.ContainsFunc(sources, func(source *checks.Source) bool { return source.IsMark(name) })
	}
	return model.NewSurvey(&w.disk, dir, isMark, always)
}

// places lists the roots that the survey shows, by source and directory.
func (w *Workspace) places() []place {
	if w.options.Root != "" {
		return []place{{w.sources[0], w.options.Root}}
	}
	return slices.DeleteFunc(w.placesIn(w.survey, w.sources), func(at place) bool { return w.config.ignores(at.dir, true) })
}

// placesIn lists the roots that any survey shows, as if its directory were the workspace.
func (w *Workspace) placesIn(survey *model.Survey, sources []*checks.Source) []place {
	site := w.site
	site.Workspace = survey.Dir
	var places []place
	for _, source := range sources {
		dirs := source.Find(survey, site)
		slices.SortFunc(dirs, model.ComparePaths)
		for _, dir := range slices.Compact(dirs) {
			places = append(places, place{source, dir})
		}
	}
	return places
}
