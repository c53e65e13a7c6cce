package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// ArtifactFor returns the artifact that a target is, or whose file or own directory it lies at.
func (s *State) ArtifactFor(target checks.Target) (checks.Artifact, bool) {
	if target.Path == "" {
		return checks.Artifact{}, false
	}
	if s.Disk.Stat(target.Path).Kind == model.Directory {
		return s.ownerOfDirectory(target.Path)
	}
	artifacts := s.ArtifactsAt(target.Path)
	for _, anchor := range []string{target.Anchor, ""} {
		for _, artifact := range artifacts {
			if artifact.Anchor == anchor && !artifact.Incidental {
				return artifact, true
			}
		}
	}
	return checks.Artifact{}, false
}

func (s *State) ownerOfDirectory(dir string) (checks.Artifact, bool) {
	entries, _ := s.Disk.List(dir) // what cannot be listed has no owner
	for _, entry := range entries {
		for _, artifact := range s.ArtifactsAt(filepath.Join(dir, entry.Name)) {
			if artifact.OwnsDirectory {
				return artifact, true
			}
		}
	}
	return checks.Artifact{}, false
}

// Definition returns where a target is declared: at a heading, a line or an id, or else at the start of its file.
// There is none for what is missing or sealed, nor for a directory that no artifact owns.
func (s *State) Definition(target checks.Target) (Stretch, bool) {
	artifact, isArtifact := s.ArtifactFor(target)
	file := target.Path
	if isArtifact {
		file = artifact.Abs()
	}
	if file == "" || artifact.Sealed || s.Disk.Stat(file).Kind != model.Regular {
		return Stretch{}, false
	}
	if !isArtifact && target.Anchor == "" {
		return Stretch{Path: file}, true
	}
	data, _ := model.ReadFile(s.Disk, file) // what cannot be read is opened at its start
	if target.Anchor != artifact.Anchor {
		if span, found := anchorSpan(file, data, target.Anchor); found {
			return Stretch{file, span}, true
		}
	}
	if spans := declarations(artifact, data); isArtifact && len(spans) > 0 {
		return Stretch{file, spans[0]}, true
	}
	return Stretch{Path: file}, true
}

// anchorSpan reads an anchor as GitHub does: a heading's, numbered if it is repeated, or a line's, such as L12.
func anchorSpan(file string, data []byte, anchor string) (markdown.Span, bool) {
	if markdown.IsFile(file) {
		repeats := map[string]int{}
		for _, heading := range markdown.Headings(data, front.Parse(data).BodyStart()) {
			plain := markdown.Anchor(heading.Text)
			own := plain
			if repeats[plain] > 0 {
				own = fmt.Sprintf("%s-%d", plain, repeats[plain])
			}
			if strings.EqualFold(own, anchor) {
				return heading.Span, true
			}
			repeats[plain]++
		}
	}
	var number int
	if _, err := fmt.Sscanf(anchor, "L%d", &number); err == nil {
		for line := range markdown.Lines(data) {
			if line.Number == number {
				return lineSpan(line), true
			}
		}
	}
	return markdown.Span{}, false
}

// Referrers returns the references to a target, by path and offset, but for those in sealed files.
// Those to a file include those to its parts. It needs the index of all references.
func (s *State) Referrers(target checks.Target) []Stretch {
	if target.Path == "" {
		return nil
	}
	reach := target.Path
	if artifact, found := s.ArtifactFor(target); found && artifact.Anchor == "" {
		target.Path = artifact.Abs()
		if artifact.OwnsDirectory {
			reach = filepath.Dir(target.Path)
		}
	}
	leadsThere := func(to checks.Target) bool {
		return (to.Path == target.Path || to.Path == reach) && (target.Anchor == "" || to.Anchor == target.Anchor)
	}
	files := s.frozenFiles()
	for _, reference := range s.References().Into(reach) {
		files[reference.File] = true
	}
	var found []Stretch
	for file := range maps.Keys(files) {
		references := s.referencesIn(file)
		refers := slices.ContainsFunc(references, func(r checks.Reference) bool { return leadsThere(r.Target) })
		if !refers || s.Sealed(file) {
			continue
		}
		data, _ := model.ReadFile(s.Disk, file) // what cannot be read has no names
		for _, name := range namesOf(data, references) {
			if leadsThere(name.Target) {
				found = append(found, name.Stretch)
			}
		}
	}
	slices.SortFunc(found, func(a, b Stretch) int {
		return cmp.Or(model.ComparePaths(a.Path, b.Path), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return found
}

// frozenFiles are those that the index leaves out, since no move may edit them.
func (s *State) frozenFiles() map[string]bool {
	files := map[string]bool{}
	for _, result := range s.Results {
		isFrozen := result.Source().Frozen
		if isFrozen == nil {
			continue
		}
		view := result.View()
		for path := range result.Snapshot().Paths() {
			if isFrozen(view, path) {
				files[view.Abs(path)] = true
			}
		}
	}
	return files
}
