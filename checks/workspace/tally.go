package workspace

import (
	"path"

	"brainwatch/checks"
)

// A Tally counts findings by the artifact that they are about.
type Tally struct {
	byFile, byDir map[checks.Ref]Counts
}

// Counts is the number of findings of each severity.
type Counts map[checks.Severity]int

// Tally counts the state's findings.
func (s *State) Tally() Tally {
	tally := Tally{byFile: map[checks.Ref]Counts{}, byDir: map[checks.Ref]Counts{}}
	add := func(counts map[checks.Ref]Counts, finding *checks.Finding, at, anchor string) {
		ref := checks.Ref{Source: finding.Source, Root: finding.Root, Path: at, Anchor: anchor}
		if counts[ref] == nil {
			counts[ref] = Counts{}
		}
		counts[ref][finding.Severity]++
	}
	findings := s.Findings()
	for i := range findings {
		finding := &findings[i]
		add(tally.byFile, finding, finding.File, "")
		if finding.ArtifactID != "" {
			add(tally.byFile, finding, finding.File, finding.ArtifactID)
		}
		for dir := path.Dir(finding.File); dir != "." && dir != path.Dir(dir); dir = path.Dir(dir) {
			add(tally.byDir, finding, dir, "")
		}
	}
	return tally
}

// Of counts the findings about an artifact: in its directory if it owns that, else in its file or its part of it.
func (t Tally) Of(artifact checks.Artifact) Counts {
	ref := artifact.Ref
	if artifact.OwnsDirectory {
		ref.Path = path.Dir(ref.Path)
		return t.byDir[ref]
	}
	if ref.Anchor != "" {
		ref.Anchor = artifact.ID
	}
	return t.byFile[ref]
}
