package workspace

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/store"
	"brainwatch/model/watch"
)

// A State is the whole workspace at one moment. It never changes; what is
// costly is worked out on the first question, so ask off the dashboard's loop.
type State struct {
	// Serial grows with each state of a workspace.
	Serial int
	// Dir is the workspace, and WorkDir the directory that paths are shown from.
	Dir, WorkDir string
	Now          time.Time
	// Took is the time from hearing of a change to this state.
	Took    time.Duration
	Results []*checks.Result
	// Ledger holds the newest entries and all declines; Workspace.History has every entry.
	Ledger store.Ledger
	// Recent lists the files that changed while the workspace was open, oldest first.
	Recent []Touch
	Mode   watch.Mode
	// Trouble is why the configuration or the ledger cannot be read at present.
	Trouble error
	// Disk is what the state was read from.
	Disk model.Disk

	inGit      bool
	config     Config
	onlyRoot   string
	found      []place
	findings   func() []checks.Finding
	artifacts  func() []checks.Artifact
	references func() *checks.Index
	partial    func() string
	omissions  func() []Omission
	// resolution is set in the state of a Comparison's report.
	resolution *Resolution
}

func (w *Workspace) publish(took time.Duration) {
	state := &State{
		Dir: w.Dir(), WorkDir: w.options.Dir, Now: w.site.Clock(), Took: took, Disk: w.disk.get(), found: w.found,
		Ledger: w.ledger, Recent: w.recent, Trouble: w.trouble, config: w.config, onlyRoot: w.options.Root,
	}
	state.inGit = w.repo.Dir != ""
	if last := w.State(); last != nil {
		state.Serial = last.Serial + 1
	}
	for _, root := range w.roots {
		state.Results = append(state.Results, root.result)
	}
	state.findings = sync.OnceValue(state.gatherFindings)
	state.artifacts = sync.OnceValue(state.gatherArtifacts)
	state.references = sync.OnceValue(state.gatherReferences)
	state.partial = sync.OnceValue(func() string { return partialCheckout(w.repo) })
	nested := w.survey.Repositories()
	state.omissions = sync.OnceValue(func() []Omission { return w.findOmissions(state, nested) })
	if w.live != nil {
		state.Mode = w.live.watcher.Mode()
		defer w.live.announce()
	}
	w.state.Store(state)
}

// InGit reports whether the workspace lies in a git repository.
func (s *State) InGit() bool { return s.inGit }

// PartialCheckout names a state of git in which missing files may not be missing at all: a merge, a rebase or a
// sparse checkout. It is "" if there is none.
func (s *State) PartialCheckout() string { return s.partial() }

func partialCheckout(repo git.Repo) string {
	switch {
	case repo.Dir == "":
		return ""
	case repo.Busy() != "":
		return repo.Busy() + " in progress"
	case repo.Sparse():
		return "sparse checkout"
	}
	return ""
}

// Interrupted reports whether a write was cut off and waits for the next one to recover it.
func (s *State) Interrupted() bool { return store.Open(s.Dir).Pending() }

// Findings returns every finding by path, line and code. The caller must not alter them.
func (s *State) Findings() []checks.Finding { return s.findings() }

func (s *State) gatherFindings() []checks.Finding {
	if len(s.Results) == 1 {
		return s.config.adjust(s.Results[0].Findings())
	}
	type placed struct {
		path    string
		finding *checks.Finding
	}
	var all []placed
	for _, result := range s.Results {
		findings := s.config.adjust(result.Findings())
		for i := range findings {
			all = append(all, placed{findings[i].Root + "/" + findings[i].File, &findings[i]})
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(model.ComparePaths(a.path, b.path), cmp.Compare(a.finding.Line, b.finding.Line))
	})
	findings := make([]checks.Finding, len(all))
	for i := range all {
		findings[i] = *all[i].finding
	}
	return checks.WithoutRepeatedFaults(findings, s.Results)
}

// Remedy works out the hint and the fix of one of the state's findings.
func (s *State) Remedy(finding checks.Finding) checks.Remedy {
	if result := s.Result(finding.Source, finding.Root); result != nil {
		if remedy := result.Remedy(finding); remedy.Hint != "" {
			return remedy
		}
	}
	rule, _ := FindRule(finding.Code) // the finding is about an input, and no rule has seen it
	return checks.Remedy{Hint: rule.Repair}
}

// Result returns one root, or nil.
func (s *State) Result(source, dir string) *checks.Result {
	for _, result := range s.Results {
		if result.Source().Name == source && result.Dir() == dir {
			return result
		}
	}
	return nil
}

// Only returns the state as if the workspace had no other source.
func (s *State) Only(source string) *State {
	narrowed := *s
	isOther := func(result *checks.Result) bool { return result.Source().Name != source }
	narrowed.Results = slices.DeleteFunc(slices.Clone(s.Results), isOther)
	if len(narrowed.Results) < len(s.Results) {
		narrowed.findings = sync.OnceValue(narrowed.gatherFindings)
		narrowed.artifacts = sync.OnceValue(narrowed.gatherArtifacts)
	}
	narrowed.omissions = func() []Omission {
		ofOther := func(omission Omission) bool { return omission.Source != "" && omission.Source != source }
		return slices.DeleteFunc(slices.Clone(s.Omissions()), ofOther)
	}
	return &narrowed
}

// Views returns a view of each root of a source.
func (s *State) Views(source string) []checks.View {
	var views []checks.View
	for _, result := range s.Results {
		if result.Source().Name == source {
			views = append(views, result.View())
		}
	}
	return views
}

// Counts returns the number of artifacts, and of the files whose content is followed.
func (s *State) Counts() (artifacts, files int) {
	for _, result := range s.Results {
		artifacts += result.Snapshot().ArtifactCount()
		readsItToo := func(other *checks.Result) bool { return readsRootOf(other, result) }
		if !slices.ContainsFunc(s.Results, readsItToo) {
			files += result.Snapshot().FileCount()
		}
	}
	return artifacts, files
}

// readsRootOf reports whether outer follows the files of a root below it, going by those at that root's top.
func readsRootOf(outer, inner *checks.Result) bool {
	dir := model.Relative(outer.Dir(), inner.Dir())
	isReadByBoth := func(entry model.Entry) bool {
		return inner.Snapshot().Parsed(entry.Name) && outer.Snapshot().Parsed(model.Join(dir, entry.Name))
	}
	return dir != "." && outer.Snapshot().Entered(dir) && slices.ContainsFunc(inner.Snapshot().List("."), isReadByBoth)
}

// Show spells an absolute path from the working directory.
func (s *State) Show(abs string) string { return model.Relative(s.WorkDir, abs) }
