package checks

import (
	"maps"
	"slices"
	"strings"
)

// AllFindingsIn is FindingsIn with those of the rules that run later.
func (r *Result) AllFindingsIn(file string) []Finding {
	first, _ := slices.BinarySearchFunc(r.later, file, func(finding Finding, file string) int {
		return strings.Compare(finding.File, file)
	})
	findings := r.FindingsIn(file)
	for i := first; i < len(r.later) && r.later[i].File == file; i++ {
		findings = append(findings, r.later[i])
	}
	found := pointersTo(findings)
	slices.SortStableFunc(found, CompareFindings)
	return distinct(found)
}

// FilesChangedSince lists the files whose findings may differ from those of an earlier result of the root, or stand
// in other text. A finding that the two share costs one comparison of pointers.
func (r *Result) FilesChangedSince(earlier *Result) []string {
	if r == earlier {
		return nil
	}
	files := map[string]bool{}
	edited := func(file string) bool {
		before, after := earlier.Snapshot().Document(file), r.Snapshot().Document(file)
		return before == nil || after == nil || before.Head() != after.Head()
	}
	noteChanges(files, earlier.findings.Items(), r.findings.Items(), edited)
	if len(r.later) != len(earlier.later) || len(r.later) > 0 && &r.later[0] != &earlier.later[0] {
		noteChanges(files, pointersTo(earlier.later), pointersTo(r.later), edited)
	}
	return slices.Collect(maps.Keys(files))
}

// noteChanges walks two sorted lists. A finding that was made again as it was counts only if its file was edited.
func noteChanges(files map[string]bool, before, after []*Finding, edited func(file string) bool) {
	for len(before) > 0 && len(after) > 0 {
		if before[0] == after[0] {
			before, after = before[1:], after[1:]
			continue
		}
		switch order := CompareFindings(before[0], after[0]); {
		case order < 0:
			files[before[0].File] = true
			before = before[1:]
		case order > 0:
			files[after[0].File] = true
			after = after[1:]
		default:
			if before[0].Severity != after[0].Severity || edited(after[0].File) {
				files[after[0].File] = true
			}
			before, after = before[1:], after[1:]
		}
	}
	for _, finding := range slices.Concat(before, after) {
		files[finding.File] = true
	}
}

func pointersTo(findings []Finding) []*Finding {
	pointers := make([]*Finding, len(findings))
	for i := range findings {
		pointers[i] = &findings[i]
	}
	return pointers
}
