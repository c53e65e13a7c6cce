package workspace

import (
	"slices"

	"brainwatch/checks"
)

// demoted names the advisory sources whose findings are only notes, so that a build
// that was green before they existed stays green until someone asks for them.
func (s *rootSet) demoted() []string {
	hadSource := slices.ContainsFunc(s.found, func(at place) bool {
		return !at.source.General && !s.config.ignores(at.dir, true)
	})
	if !hadSource || s.config.allSources {
		return nil
	}
	var names []string
	for _, source := range s.sources {
		if source.Advisory && !slices.Contains(s.options.Sources, source.Name) {
			names = append(names, source.Name)
		}
	}
	return names
}

// Demoted names the sources here whose findings are only notes until the config has `sources: all`.
func (s *State) Demoted() []string {
	return slices.DeleteFunc(slices.Clone(s.config.demoted), func(name string) bool { return len(s.Views(name)) == 0 })
}

// DemotedAmong names those of them that have one of the findings.
func (s *State) DemotedAmong(findings []checks.Finding) []string {
	return slices.DeleteFunc(s.Demoted(), func(name string) bool {
		return !slices.ContainsFunc(findings, func(finding checks.Finding) bool { return finding.Source == name })
	})
}
