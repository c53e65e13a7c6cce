package workspace

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model"
	"brainwatch/model/git"
)

// nestedDepth bounds the search in a nested repository, which may be far larger than the workspace.
const nestedDepth = 4

// An Omission is something that a reader may take for checked, and that was not.
type Omission struct {
	// Source is the name of a source that was not read, and "" for checks that git could not serve.
	Source string
	// Path is absolute.
	Path string
	// Reason reads well after the path and a colon.
	Reason string
	// Ordinary is set where nothing is wrong with the checkout, which only lacks what a check needs.
	Ordinary bool
}

// Omissions lists the sources in submodules and nested repositories, and why git could not be asked.
// It looks at the disk and runs git, but has nothing to say when Options.Root was given.
func (s *State) Omissions() []Omission { return s.omissions() }

// Omissions lists those of the state's that bear on the report's scope.
func (r Report) Omissions() []Omission {
	return slices.DeleteFunc(slices.Clone(r.State.Omissions()), func(omission Omission) bool {
		return r.Below != "" && !model.Overlap(r.Below, omission.Path)
	})
}

// findOmissions is given the repositories that the survey passed over.
func (f *finder) findOmissions(state *State, nested []string) []Omission {
	if state.onlyRoot != "" {
		return nil
	}
	var omissions []Omission
	if refusal := f.refusal(); refusal != nil {
		reason := fmt.Sprintf("what needs git was not checked: %v", refusal)
		omissions = append(omissions, Omission{Path: state.Dir, Reason: reason})
	} else if reason := state.missingHistory(); reason != "" {
		omissions = append(omissions, Omission{Path: state.Dir, Reason: reason, Ordinary: true})
	}
	for ; len(nested) > 0; nested = nested[1:] {
		top := nested[0]
		survey := f.newSurvey(top, particular(f.surveyed))
		survey.Walk(nestedDepth)
		nested = append(nested, survey.Repositories()...)
		for _, at := range f.placesIn(survey, particular(f.surveyed)) {
			wanted := slices.Contains(f.sources, at.source) && model.Within(top, at.dir)
			if wanted && !state.config.ignores(at.dir, true) && !state.enters(at) {
				reason := fmt.Sprintf("the %s source was not read: %s", at.source.Name, state.ownRepository(top))
				omissions = append(omissions, Omission{Source: at.source.Name, Path: at.dir, Reason: reason})
			}
		}
	}
	return omissions
}

// refusal spares a run of git where a single check has just had an answer from it.
func (f *finder) refusal() error {
	if f.options.Once && history.WasRead(f.site) {
		return nil
	}
	return git.Refusal(f.site.Workspace)
}

// missingHistory says why the checks that need git's history were left out, if any source here has some.
func (s *State) missingHistory() string {
	if !slices.ContainsFunc(s.Results, func(result *checks.Result) bool { return result.Source().NeedsHistory }) {
		return ""
	}
	_, inRepository := git.Find(s.Dir)
	switch {
	case !inRepository:
		return "the checks that need history were left out: this is no git repository"
	case !git.Installed():
		return "the checks that need history were left out: git is not installed"
	case git.IsShallow(s.Dir):
		return "the checks that need history see only a part of it in a shallow clone; run `git fetch --unshallow`"
	}
	return ""
}

// enters reports whether a root of the same source reads a place.
func (s *State) enters(at place) bool {
	return slices.ContainsFunc(s.Views(at.source.Name), func(view checks.View) bool {
		return view.Entered(model.Relative(view.Dir(), at.dir))
	})
}

func (s *State) ownRepository(top string) string {
	return fmt.Sprintf("%s is a repository or worktree of its own, so run brainwatch there", s.Show(top))
}

// unread says why a report on an absolute path would pass without anything having been checked.
func (s *State) unread(abs string) error {
	if s.reads(abs) {
		return nil
	}
	reason := "it is no file of theirs, or lies in what is ignored or skipped (see `brainwatch doctor`)"
	if repo, ok := git.Find(abs); ok && repo.Top != s.Dir && model.Within(s.Dir, repo.Top) {
		reason = s.ownRepository(repo.Top)
	}
	return fmt.Errorf("%s was not read by any source: %s", s.Show(abs), reason)
}

func (s *State) reads(abs string) bool {
	for _, result := range s.Results {
		snapshot, at := result.Snapshot(), model.Relative(result.Dir(), abs)
		if model.Within(abs, result.Dir()) || snapshot.Parsed(at) || snapshot.Entered(at) {
			return true
		}
	}
	// Rules also read files around their root. A finding on a directory may only say that it was passed over.
	isFile := !s.Disk.Stat(abs).IsDir()
	return slices.ContainsFunc(s.Findings(), func(finding checks.Finding) bool {
		return finding.Abs() == abs && (isFile || finding.Severity == checks.Error)
	}) || slices.ContainsFunc(s.Generated(), func(file Generated) bool { return model.Within(abs, file.Abs()) })
}
