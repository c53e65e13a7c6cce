package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/model/nearest"
)

// Resolve finds the one artifact that an id, an alias or a path names, or else an id without its leading date.
func (s *State) Resolve(name string) (checks.Artifact, error) {
	composed := norm.NFC.String(name)
	var found, numbered, dated []checks.Artifact
	var ids []string
	for _, artifact := range s.Artifacts() {
		if artifact.Incidental {
			continue
		}
		ids = append(ids, artifact.ID)
		if norm.NFC.String(artifact.ID) == composed || slices.Contains(artifact.Aliases, composed) {
			found = append(found, artifact)
		}
		if slices.Contains(artifact.Numbers, composed) {
			numbered = append(numbered, artifact)
		}
		if composed != "" && norm.NFC.String(withoutDate(artifact.ID)) == composed {
			dated = append(dated, artifact)
		}
	}
	if len(found) == 0 {
		found = numbered
	}
	if len(found) == 0 {
		found = s.atPath(name)
	}
	if len(found) == 0 {
		found = dated
	}
	switch len(found) {
	case 0:
		return checks.Artifact{}, fmt.Errorf("no artifact has the id or path %q%s", name, nearest.DidYouMean(name, ids))
	case 1:
		return found[0], nil
	}
	var paths []string
	for _, artifact := range found {
		paths = append(paths, strings.TrimSuffix(s.Show(artifact.Abs())+"#"+artifact.Anchor, "#"))
	}
	const ambiguous = "%q names %d artifacts; give one of these paths instead:\n  %s"
	return checks.Artifact{}, fmt.Errorf(ambiguous, name, len(found), strings.Join(paths, "\n  "))
}

// withoutDate is what follows the day and the - or / that an id starts with, and empty for any other id.
func withoutDate(id string) string {
	const end = len(time.DateOnly)
	if len(id) <= end || id[end] != '-' && id[end] != '/' {
		return ""
	}
	if _, err := time.Parse(time.DateOnly, id[:end]); err != nil {
		return ""
	}
	return id[end+1:]
}

// atPath tries a path from the working directory, from the workspace, and then from each root.
func (s *State) atPath(name string) []checks.Artifact {
	path, anchor, _ := strings.Cut(name, "#")
	first := func(base string) []checks.Artifact {
		abs := filepath.Clean(path)
		if !filepath.IsAbs(abs) {
			abs = filepath.Join(base, path)
		}
		found := slices.DeleteFunc(s.ArtifactsAt(abs), func(a checks.Artifact) bool { return a.Anchor != anchor })
		return found[:min(1, len(found))]
	}
	for _, base := range []string{s.WorkDir, s.Dir} {
		if found := first(base); len(found) > 0 {
			return found
		}
	}
	var found []checks.Artifact
	for _, result := range s.Results {
		found = append(found, first(result.Dir())...)
	}
	return found
}

// resolveAs resolves a name among the artifacts of one type first, since one of another type may have the same id.
func (s *State) resolveAs(source, wanted, name string) (checks.Artifact, error) {
	fits := func(artifact checks.Artifact) bool { return artifact.Source == source && artifact.Type == wanted }
	var named []checks.Artifact
	for _, artifact := range s.Artifacts() {
		if fits(artifact) && (artifact.ID == name || slices.Contains(artifact.Aliases, name)) {
			named = append(named, artifact)
		}
	}
	if len(named) == 1 {
		return named[0], nil
	}
	artifact, err := s.Resolve(name)
	if err == nil && !fits(artifact) {
		err = checks.Refuse("%s is no %s: its type is %s", name, wanted, artifact.Type)
	}
	return artifact, err
}
