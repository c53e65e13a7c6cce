package workspace

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/parallel"
)

// A rootSet finds the workspace's roots, and keeps each one's result current. The workspace's lock guards it.
type rootSet struct {
	finder
	survey *model.Survey
	config Config
	// found is every root that the survey shows, and roots those of them that are checked.
	found []place
	roots []*root
	// like, if set, is another state of the workspace, with documents that need not be parsed again.
	like *State
}

// A root is one occurrence of a source.
type root struct {
	place
	// earlier are the roots that had the first claim to files when this one was loaded.
	earlier  []checks.Claimant
	settings checks.Settings
	engine   *checks.Engine // nil under Options.Once
	result   *checks.Result
	// edits counts the events that reached the root, and settled is that count when its later rules last ran.
	edits, settled int
}

// A watchFunc watches what the survey and some roots look into, and returns the topmost directories that are new.
type watchFunc func(survey *model.Survey, origins []model.Origin) []string

// rereadConfig keeps the last good configuration while someone is in the middle of editing it.
func (s *rootSet) rereadConfig() error {
	config, err := readConfig(s.disk.get(), s.site.Workspace)
	if err == nil {
		s.config = config
		s.settings.Store(&config.settings)
	}
	s.config.inputs = config.inputs // one of them may hold the fault
	return err
}

// wanted lists the found roots that are to be checked.
func (s *rootSet) wanted() []place {
	if s.options.Root != "" {
		return []place{{s.sources[0], s.options.Root}}
	}
	return slices.DeleteFunc(slices.Clone(s.found), func(at place) bool {
		return !slices.Contains(s.sources, at.source) || s.config.ignores(at.dir, true)
	})
}

// discover brings the list of roots up to date, and loads the new ones. It returns
// the directories that the survey and the known roots may have read before they were watched.
func (s *rootSet) discover(listings model.Listings, watch watchFunc) (unwatched []string) {
	if s.options.Root == "" {
		s.found = s.placesIn(s.survey, s.surveyed)
		s.config.demoted = s.demoted()
	}
	known := s.roots
	s.roots = nil
	var origins []model.Origin
	var loads []func()
	for _, at := range s.wanted() {
		earlier, settings := s.earlier(at.source, s.found), s.settingsOf(at.source)
		i := slices.IndexFunc(known, func(r *root) bool {
			return r.place == at && r.settings == settings && slices.Equal(r.earlier, earlier)
		})
		if i >= 0 {
			s.roots = append(s.roots, known[i])
			origins = append(origins, known[i].result.Snapshot().Origin())
			continue
		}
		added := &root{place: at, earlier: earlier, settings: settings, edits: 1}
		origin, site := s.origin(at, s.found)
		s.roots = append(s.roots, added)
		origins = append(origins, origin)
		loads = append(loads, func() { s.check(added, site, s.read(at, origin, listings)) })
	}
	unwatched = watch(s.survey, origins)
	for _, dir := range unwatched {
		delete(listings, dir) // it is older than its watch
	}
	parallel.All(loads) // one root is parsed while another waits for git
	return unwatched
}

func (s *rootSet) read(at place, origin model.Origin, listings model.Listings) *model.Snapshot {
	var like *model.Snapshot
	if s.like != nil {
		if result := s.like.Result(at.source.Name, at.dir); result != nil {
			like = result.Snapshot()
		}
	}
	return model.LoadLike(like, origin, listings, s.options.Progress)
}

// check runs a root's rules for the first time.
func (s *rootSet) check(root *root, site checks.Site, snapshot *model.Snapshot) {
	if s.options.Once {
		root.result = checks.RunOnce(root.source, site, snapshot, site.Clock())
		return
	}
	root.engine = checks.NewEngine(root.source, site, snapshot, site.Clock())
	root.result = root.engine.Result()
}

// refresh hands an event to each root, and reports whether the roots must be looked for again.
func (s *rootSet) refresh(event checks.Event) (touched []Touch, reshaped bool) {
	for _, root := range s.roots {
		if root.engine == nil {
			continue
		}
		before := root.result.Snapshot()
		changed := root.engine.Advance(event)
		root.result = root.engine.Result()
		after := root.result.Snapshot()
		reshaped = reshaped || !after.Follows(before)
		touched = append(touched, touchesBetween(before, after, changed, event.Now)...)
		if reaches(event, root.dir) {
			root.edits++
		}
	}
	if s.options.Root == "" {
		if event.Everything {
			s.survey.Walk(0)
		}
		// To save a mark, such as an AGENTS.md, seldom changes the roots, and to watch them anew walks every directory.
		walks := s.survey.Walks()
		mayDiffer := s.survey.Refresh(event.Paths) || s.decidesRoots(event)
		reshaped = reshaped || s.survey.Walks() != walks ||
			mayDiffer && !slices.Equal(s.found, s.placesIn(s.survey, s.surveyed))
	}
	return touched, reshaped || event.Everything
}

// decidesRoots reports whether an event may have made or unmade a root without touching a mark.
func (s *rootSet) decidesRoots(event checks.Event) bool {
	return slices.ContainsFunc(s.surveyed, func(source *checks.Source) bool {
		decides := func(abs string) bool { return source.Decides(s.survey, abs) }
		return source.Decides != nil && slices.ContainsFunc(event.Paths, decides)
	})
}

// reaches reports whether an event may have changed anything at or below a path.
func reaches(event checks.Event, path string) bool {
	overlaps := func(changed string) bool { return model.Overlap(changed, path) }
	return event.Everything || slices.ContainsFunc(event.Paths, overlaps)
}

// skipped lists what the survey left out, but for the directories that a root reads all the same.
func (s *rootSet) skipped() []model.Skipped {
	return slices.DeleteFunc(s.survey.Skipped(), func(skipped model.Skipped) bool {
		abs := s.survey.Abs(skipped.Path)
		return slices.ContainsFunc(s.roots, func(root *root) bool {
			return root.engine != nil && root.engine.Result().View().Entered(model.Relative(root.dir, abs))
		})
	})
}
