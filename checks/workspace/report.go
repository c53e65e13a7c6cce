package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// A Selection says which findings to report.
type Selection struct {
	Scope
	Baseline Baseline
	// Severity is the mildest that is reported, and "" for all.
	Severity checks.Severity
}

// AtLeast returns the findings that are no milder than a severity. With "", that is all.
func AtLeast(severity checks.Severity, findings []checks.Finding) []checks.Finding {
	if severity == "" || severity == checks.Note {
		return findings
	}
	return slices.DeleteFunc(slices.Clone(findings), func(finding checks.Finding) bool {
		return finding.Severity != checks.Error && finding.Severity != severity
	})
}

// A Report is the findings of a Selection.
type Report struct {
	*State
	Selected []checks.Finding
	// ArtifactCount is the number of artifacts in scope, and Below the absolute path of a scope.
	ArtifactCount int
	Below         string
}

// Usable reports why a script can get no answer at all.
func (s *State) Usable() error {
	for _, result := range s.Results {
		if usable := result.Source().Usable; usable != nil {
			if err := usable(result.View()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Report narrows what is reported. References still resolve against everything.
// A path that no source read is an error, since it would pass whatever it holds.
func (s *State) Report(selection Selection) (Report, error) {
	report := Report{State: s, Selected: AtLeast(selection.Severity, selection.Baseline.Beyond(s))}
	if err := selection.Baseline.Trouble(s); err != nil {
		return report, err
	}
	if selection.Scope == (Scope{}) {
		report.ArtifactCount, _ = s.Counts()
		return report, nil
	}
	var err error
	report.Below, err = s.resolveScope(selection.Scope)
	if err != nil {
		return report, err
	}
	if selection.Path != "" && s.onlyRoot == "" {
		if err := s.unread(report.Below); err != nil {
			return report, err
		}
	}
	outside := func(f checks.Finding) bool { return !model.Within(report.Below, f.Abs()) }
	report.Selected = slices.DeleteFunc(slices.Clone(report.Selected), outside)
	for _, result := range s.Results {
		for _, document := range checks.All[model.Document](result.View()) {
			if head := document.Head(); !head.Auxiliary && model.Within(report.Below, result.View().Abs(head.Path)) {
				report.ArtifactCount++
			}
		}
	}
	return report, nil
}

// resolveScope asks each brain. A path that none of them knows may be one from the working directory.
func (s *State) resolveScope(scope Scope) (string, error) {
	if err := scope.Validate(); err != nil {
		return "", err
	}
	var failure error
	for _, view := range s.Views(scopedSource) {
		abs, err := scope.Resolve(view)
		if err == nil {
			return abs, nil
		}
		failure = cmp.Or(failure, err)
	}
	if scope.Path == "" {
		return "", cmp.Or(failure, errors.New("--thread and --staging need a brain, and there is none"))
	}
	abs, within := s.Abs(scope.Path), s.Dir
	if s.onlyRoot != "" {
		within = s.onlyRoot
	}
	exists := s.Disk.Stat(abs).Exists()
	switch {
	case exists && (model.Within(within, abs) || s.onlyRoot == "" && s.inRoot(abs)):
		return abs, nil
	case s.onlyRoot != "" && failure != nil:
		return "", failure
	case exists:
		return "", fmt.Errorf("--path %s lies outside the workspace %s", scope.Path, s.Dir)
	case failure != nil && !filepath.IsAbs(scope.Path):
		return "", fmt.Errorf("--path %s does not exist in %s, nor in the brain", scope.Path, s.WorkDir)
	}
	return "", fmt.Errorf("--path %s does not exist", scope.Path)
}

// inRoot also holds for a root outside the workspace, such as the review units of a linked worktree.
func (s *State) inRoot(abs string) bool {
	return slices.ContainsFunc(s.Results, func(result *checks.Result) bool { return model.Within(result.Dir(), abs) })
}

// Abs reads a path as a person gave it, from the working directory.
func (s *State) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.WorkDir, path)
}

// Count returns how many of the selected findings have a severity.
func (r Report) Count(severity checks.Severity) int {
	count := 0
	for i := range r.Selected {
		if r.Selected[i].Severity == severity {
			count++
		}
	}
	return count
}
