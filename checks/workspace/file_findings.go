package workspace

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// FindingsAt returns what a report has for one absolute path: graded by the configuration, and beyond its baseline.
// Unlike Findings, it looks at no other file's.
func (s *State) FindingsAt(abs string) []checks.Finding {
	var findings []checks.Finding
	for _, result := range s.Results {
		findings = append(findings, result.AllFindingsIn(model.Relative(result.Dir(), abs))...)
	}
	findings = checks.WithoutRepeatedFaults(s.config.adjust(findings), s.Results)
	slices.SortStableFunc(findings, func(a, b checks.Finding) int { return cmp.Compare(a.Line, b.Line) })
	seen := map[baselineKey]int{}
	return slices.DeleteFunc(findings, func(finding checks.Finding) bool {
		key := baselineKeyOf(s.Dir, finding)
		seen[key]++
		return seen[key] <= s.config.baseline.accepted.counts[key]
	})
}

// FilesChangedSince lists the absolute paths at which FindingsAt may differ from an earlier state's, sorted.
// With nil, that is each path that has a finding.
func (s *State) FilesChangedSince(earlier *State) []string {
	var paths []string
	everyFileOf := func(result *checks.Result) {
		for _, finding := range result.Findings() {
			paths = append(paths, finding.Abs())
		}
	}
	earlier = cmp.Or(earlier, new(State))
	regraded := !s.config.gradesLike(earlier.config)
	for _, result := range s.Results {
		before := earlier.Result(result.Source().Name, result.Dir())
		if before == nil || regraded {
			everyFileOf(result)
			continue
		}
		for _, file := range result.FilesChangedSince(before) {
			paths = append(paths, filepath.Join(result.Dir(), filepath.FromSlash(file)))
		}
	}
	for _, before := range earlier.Results {
		if regraded || s.Result(before.Source().Name, before.Dir()) == nil {
			everyFileOf(before)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// gradesLike costs nothing while the configuration has not been read again, since both then hold the same maps.
func (c Config) gradesLike(other Config) bool {
	return reflect.DeepEqual(c.ignored, other.ignored) && reflect.DeepEqual(c.severities, other.severities) &&
		slices.Equal(c.demoted, other.demoted) && reflect.DeepEqual(c.baseline.accepted, other.baseline.accepted)
}
