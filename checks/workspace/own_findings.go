package workspace

import (
	"cmp"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// Some findings come from no check of a root: a source gives them when a command or a hook asks.

// reportOn is the report on one source, cut down to the findings that are kept, and with some more.
func (s *State) reportOn(
	source string, keep func(checks.Finding) bool, findMore func() ([]checks.Finding, error),
) (Report, error) {
	report, err := s.Only(source).Report(Selection{})
	if err != nil {
		return Report{}, err
	}
	more, err := findMore()
	if err != nil {
		return Report{}, err
	}
	isUnwanted := func(finding checks.Finding) bool { return !keep(finding) }
	report.Selected = slices.DeleteFunc(slices.Clone(report.Selected), isUnwanted)
	report.Selected = append(report.Selected, s.graded(more)...)
	slices.SortStableFunc(report.Selected, func(a, b checks.Finding) int {
		return cmp.Or(model.ComparePaths(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return report, nil
}

// graded gives such findings their configured severity. A file that the configuration ignores is still one
// that was touched, so those patterns play no part.
func (s *State) graded(findings []checks.Finding) []checks.Finding {
	return Config{severities: s.config.severities}.adjust(findings)
}

// strays says which of some edited files a source wants left alone.
func (s *State) strays(edited []string) ([]checks.Finding, error) {
	var all []checks.Finding
	for _, source := range Sources() {
		if source.Edited == nil {
			continue
		}
		found, err := source.Edited(s.Views(source.Name), edited)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return AtLeast(checks.Warning, s.graded(all)), nil
}
