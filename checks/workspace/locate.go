package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// A finder knows where the workspace and its roots are, and how a root is read. It needs no lock.
type finder struct {
	options Options
	// sources are those that are checked. Surveyed adds all that come before one of them, since those may own files.
	sources, surveyed []*checks.Source
	// order is the names of all sources, as they are listed.
	order []string
	site  checks.Site
	disk  *currentDisk
	// settings is replaced whole, since views are made without the lock.
	settings atomic.Pointer[settings]
}

// A place is where a source has a root, or would have one.
type place struct {
	source *checks.Source
	dir    string
}

// locate finds git's top level, else the nearest ancestor that holds a source, else the directory itself.
func (f *finder) locate() string {
	start := cmp.Or(f.options.Root, f.options.Dir)
	if f.options.Workspace != "" {
		return f.options.Workspace
	}
	if repo, ok := git.Find(start); ok {
		return repo.Top
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if f.holdsSource(dir) {
			if isCustomaryRoot(filepath.Base(dir)) {
				return filepath.Dir(dir)
			}
			return dir
		}
		if dir == filepath.Dir(dir) || dir == start && len(f.rootsBelow(start, 0)) > 0 {
			return start
		}
	}
}

// holdsSource looks only nearby, since an ancestor may be a whole home directory.
func (f *finder) holdsSource(dir string) bool {
	if f.options.Root != "" {
		return dir == f.options.Root
	}
	return len(f.rootsBelow(dir, 1)) > 0 || slices.ContainsFunc(f.rootsBelow(dir, 2), func(root string) bool {
		return root != dir && (dir == f.options.Dir || model.Within(root, f.options.Dir) || !isShared(dir))
	})
}

// isShared knows the directories whose children have nothing to do with each other.
func isShared(dir string) bool {
	return filepath.Dir(filepath.Dir(dir)) == filepath.Dir(dir)
}

func (f *finder) rootsBelow(dir string, depth int) []string {
	sources := particular(Sources())
	survey := f.newSurvey(dir, sources)
	survey.Walk(depth)
	var roots []string
	for _, at := range f.placesIn(survey, sources) {
		if model.Within(dir, at.dir) {
			roots = append(roots, at.dir)
		}
	}
	return roots
}

// particular leaves out the general sources, which a home directory or a dependency has as well.
func particular(sources []*checks.Source) []*checks.Source {
	return slices.DeleteFunc(slices.Clone(sources), func(source *checks.Source) bool { return source.General })
}

// isCustomaryRoot reports whether a directory of this name lies directly in its workspace.
func isCustomaryRoot(name string) bool {
	return slices.ContainsFunc(particular(Sources()), func(source *checks.Source) bool {
		return slices.ContainsFunc(source.Always, func(mark string) bool { return strings.HasPrefix(mark, name+"/") })
	})
}

func (f *finder) newSurvey(dir string, sources []*checks.Source) *model.Survey {
	var always []string
	for _, source := range sources {
		always = append(always, source.Always...)
	}
	isMark := func(name string) bool {
		return slices.ContainsFunc(sources, func(source *checks.Source) bool { return source.IsMark(name) })
	}
	return model.NewSurvey(f.disk, dir, isMark, always)
}

func (f *finder) place(source, dir string) place {
	return place{f.sources[slices.IndexFunc(f.sources, func(s *checks.Source) bool { return s.Name == source })], dir}
}

// placesIn lists the roots that any survey shows, by source and directory, as if its directory were the workspace.
func (f *finder) placesIn(survey *model.Survey, sources []*checks.Source) []place {
	site := f.site
	site.Workspace = survey.Dir
	var places []place
	for _, source := range sources {
		site.Settings = f.settingsOf(source)
		dirs := source.Find(survey, site.After(f.earlier(source, places), f.disk))
		slices.SortFunc(dirs, model.ComparePaths)
		for _, dir := range slices.Compact(dirs) {
			places = append(places, place{source, dir})
		}
	}
	return places
}

// earlier returns those of the found roots whose source comes before another in the list.
func (f *finder) earlier(source *checks.Source, found []place) []checks.Claimant {
	rank := func(source *checks.Source) int { return slices.Index(f.order, source.Name) }
	var claimants []checks.Claimant
	for _, at := range found {
		if rank(at.source) < rank(source) {
			claimant := checks.Claimant{Source: at.source, Root: at.dir, Settings: f.settingsOf(at.source)}
			claimants = append(claimants, claimant)
		}
	}
	return claimants
}

// origin says how a root is read, and what its rules see around it, beside the found roots.
func (f *finder) origin(at place, found []place) (model.Origin, checks.Site) {
	disk, site := f.disk.get(), f.site.After(f.earlier(at.source, found), f.disk)
	site.Settings = f.settingsOf(at.source)
	format := at.source.Format(disk, at.dir, site)
	return model.Origin{Dir: at.dir, Disk: disk, Boundary: site.Workspace, Format: format}, site
}
