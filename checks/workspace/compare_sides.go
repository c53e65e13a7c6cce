package workspace

import (
	"path/filepath"
	"slices"
	"sync"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// A revision is what a side is read from.
type revision struct {
	// commit is "" for the index, and for the empty tree before the first commit.
	commit string
	index  bool
	// sparse leaves out what a sparse checkout does, so that the working tree does not seem to have lost it.
	sparse bool
}

// A keptBase is the earlier side of the last comparison, so that a save need not read it again.
type keptBase struct {
	mu    sync.Mutex
	key   baseKey
	state *State
}

// A baseKey is all that the findings of a commit depend on.
type baseKey struct {
	revision
	// settings are replaced whenever the configuration is read.
	settings *settings
	// hour lets the rules about deadlines follow the clock.
	hour int64
}

// current returns the state together with the mark of the configuration that it was made under.
func (w *Workspace) current() (*State, *settings) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.State(), w.settings.Load()
}

func (w *Workspace) baseSide(at revision, now *State, configured *settings) (*State, error) {
	w.base.mu.Lock()
	defer w.base.mu.Unlock()
	key := baseKey{at, configured, now.Now.Truncate(time.Hour).Unix()}
	if w.base.state != nil && w.base.key == key {
		return w.base.state, nil
	}
	state, err := w.gitSide(at, now)
	if err == nil {
		w.base.key, w.base.state = key, state
	}
	return state, err
}

// Staged returns the state that a commit made now would hold, under today's configuration.
func (w *Workspace) Staged() (*State, error) {
	if err := w.needsGit(); err != nil {
		return nil, err
	}
	now := w.State()
	staged, err := w.gitSide(revision{index: true}, now)
	if err != nil {
		return nil, err
	}
	return staged, w.needsSource(now, staged)
}

func (w *Workspace) needsSource(states ...*State) error {
	if slices.ContainsFunc(states, func(state *State) bool { return len(state.Results) > 0 }) {
		return nil
	}
	return w.noSource()
}

func (w *Workspace) itemsOf(at revision) ([]git.Item, error) {
	if at.index {
		return w.repo.IndexItems()
	}
	items, err := w.repo.TreeItems(at.commit)
	if err != nil || !at.sparse {
		return items, err
	}
	skipped, err := w.repo.NotCheckedOut()
	return slices.DeleteFunc(items, func(item git.Item) bool { return skipped[item.Path] }), err
}

// gitSide checks what git holds, in a workspace of its own that has this one's configuration.
// It parses only the files that the state has with another content.
func (w *Workspace) gitSide(at revision, now *State) (*State, error) {
	items, err := w.itemsOf(at)
	if err != nil {
		return nil, err
	}
	disk := model.NewGitDisk(w.repo, at.commit, items)
	side := &Workspace{repo: w.repo}
	side.finder = finder{options: w.options, order: w.order, site: w.site, disk: new(currentDisk)}
	side.options.Once, side.options.Progress = true, nil
	moment := now.Now
	side.site.Clock = func() time.Time { return moment }
	if at.commit != "" && at.commit != w.repo.Head() {
		side.site.Commits = new(sync.Map) // it has room for the history of one commit
	}
	side.sources, side.surveyed = w.sourcesOfCommits()
	side.disk.set(disk)
	side.config, side.like = now.config, now
	side.settings.Store(&side.config.settings)
	side.survey = side.newSurvey(w.Dir(), side.surveyed)
	var listings model.Listings
	if w.options.Root == "" {
		listings = side.survey.Walk(0)
	}
	if w.options.Root == "" || disk.Stat(w.options.Root).IsDir() {
		side.discover(listings, side.live.cover)
	}
	side.like = nil
	side.publish(0)
	isOutside := func(result *checks.Result) bool { return !model.Within(w.repo.Top, result.Dir()) }
	return side.Settle().without(isOutside, checks.Finding.OfCheckout), disk.Err()
}

// sourcesOfCommits returns the workspace's sources without what judges a checkout.
func (w *Workspace) sourcesOfCommits() (sources, surveyed []*checks.Source) {
	for _, source := range w.surveyed {
		narrowed := *source
		narrowed.Rules = slices.DeleteFunc(slices.Clone(source.Rules), func(rule checks.Rule) bool {
			return rule.OfCheckout
		})
		surveyed = append(surveyed, &narrowed)
		if slices.Contains(w.sources, source) && (!source.OfCheckout || w.options.Root != "") {
			sources = append(sources, &narrowed)
		}
	}
	return sources, surveyed
}

// checkoutSide is the working tree without what no commit could hold.
func (w *Workspace) checkoutSide(now *State) *State {
	ignores := model.NewIgnores(now.Disk, w.repo.Top)
	isIgnored := func(abs string) bool {
		if abs == w.repo.Top || !model.Within(w.repo.Top, abs) {
			return false
		}
		entry := now.Disk.Stat(abs)
		return entry.Exists() && ignores.Excludes(model.Relative(w.repo.Top, abs), entry.IsDir() && !entry.Link)
	}
	isLeftOut := func(result *checks.Result) bool {
		return result.Source().OfCheckout || !model.Within(w.repo.Top, result.Dir()) || isIgnored(result.Dir()) ||
			now.hasOnlyMarks(result, isIgnored)
	}
	return now.without(isLeftOut, func(finding checks.Finding) bool {
		return finding.OfCheckout() || isIgnored(finding.Abs())
	})
}

// hasOnlyMarks reports whether a root has marks that count even where git ignores them, and all are of one kind.
// That is how a source whose root is the workspace is ignored.
func (s *State) hasOnlyMarks(result *checks.Result, isOfKind func(abs string) bool) bool {
	found := false
	for _, mark := range result.Source().Always {
		abs := filepath.Join(s.Dir, filepath.FromSlash(mark))
		if !model.Within(result.Dir(), abs) || !s.Disk.Stat(abs).Exists() {
			continue
		}
		if !isOfKind(abs) {
			return false
		}
		found = true
	}
	return found && !result.Source().General
}

// without returns the state as if it lacked some roots and some findings.
func (s *State) without(root func(*checks.Result) bool, finding func(checks.Finding) bool) *State {
	narrowed := *s
	narrowed.Results = slices.DeleteFunc(slices.Clone(s.Results), root)
	narrowed.findings = sync.OnceValue(func() []checks.Finding {
		return slices.DeleteFunc(narrowed.gatherFindings(), finding)
	})
	if len(narrowed.Results) < len(s.Results) {
		narrowed.artifacts = sync.OnceValue(narrowed.gatherArtifacts)
		narrowed.references = sync.OnceValue(narrowed.gatherReferences)
	}
	return &narrowed
}
