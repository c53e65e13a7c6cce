package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// Artifacts returns every artifact, by root and path. The caller must not alter them.
func (s *State) Artifacts() []checks.Artifact { return s.artifacts() }

func (s *State) gatherArtifacts() []checks.Artifact {
	var artifacts []checks.Artifact
	for _, result := range s.Results {
		view := result.View()
		for _, document := range checks.All[model.Document](view) {
			artifacts = append(artifacts, result.Source().Describe(view, document)...)
		}
	}
	return artifacts
}

// Artifact returns the artifact with a key, as it is in this state.
func (s *State) Artifact(ref checks.Ref) (checks.Artifact, bool) {
	return artifactIn(s.Result(ref.Source, ref.Root), ref)
}

func artifactIn(result *checks.Result, ref checks.Ref) (checks.Artifact, bool) {
	for _, artifact := range describe(result, ref.Path) {
		if artifact.Ref == ref {
			return artifact, true
		}
	}
	return checks.Artifact{}, false
}

func describe(result *checks.Result, path string) []checks.Artifact {
	if result == nil || result.Snapshot().Document(path) == nil {
		return nil
	}
	return result.Source().Describe(result.View(), result.Snapshot().Document(path))
}

// ArtifactsAt returns the artifacts that any source finds in a file, incidental ones last.
func (s *State) ArtifactsAt(abs string) []checks.Artifact {
	var own, incidental []checks.Artifact
	for _, result := range s.Results {
		if !model.Within(result.Dir(), abs) {
			continue
		}
		for _, artifact := range describe(result, model.Relative(result.Dir(), abs)) {
			if artifact.Incidental {
				incidental = append(incidental, artifact)
			} else {
				own = append(own, artifact)
			}
		}
	}
	return append(own, incidental...)
}

// Sealed reports whether a file is not the actor's to read.
func (s *State) Sealed(abs string) bool {
	return slices.ContainsFunc(s.ArtifactsAt(abs), func(artifact checks.Artifact) bool { return artifact.Sealed })
}

// ArtifactOf returns the artifact that a finding is about.
func (s *State) ArtifactOf(finding checks.Finding) (checks.Artifact, bool) {
	candidates := s.ArtifactsAt(finding.Abs())
	if len(candidates) == 0 {
		return checks.Artifact{}, false
	}
	named := slices.IndexFunc(candidates, func(a checks.Artifact) bool { return a.ID == finding.ArtifactID })
	return candidates[max(0, named)], true
}

// Text reads what an artifact says: its lines of the file, or the file without its frontmatter.
func (s *State) Text(artifact checks.Artifact) (string, error) {
	if artifact.Sealed {
		return "", nil
	}
	data, err := model.ReadFile(s.Disk, artifact.Abs())
	switch {
	case err != nil:
		return "", err
	case artifact.EndLine > 0:
		var text strings.Builder
		for line := range markdown.Lines(data) {
			if line.Number >= artifact.Line && line.Number <= artifact.EndLine {
				text.Write(line.Text)
				text.WriteByte('\n')
			}
		}
		return text.String(), nil
	case strings.EqualFold(filepath.Ext(artifact.Path), ".md"):
		return string(front.Body(data)), nil
	}
	return strings.TrimPrefix(string(data), markdown.BOM), nil
}
