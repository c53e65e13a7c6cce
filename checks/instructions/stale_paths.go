package instructions

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model/instructions"
)

var stalePath = checks.Rule{
	Code:     "A-12",
	Severity: checks.Warning,
	Summary:  "a path was there when its line was written, and is gone",
	Why:      "The agent is told about a file that the project no longer has.",
	Repair:   "Write the path that the file has now, or remove what is said about it.",
	Fix:      followsMove,
	Example: checks.Example{
		File: "AGENTS.md", Wrong: "The solver is in `src/solver.go`.", Right: "The solver is in `src/waves.go`.",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		stale := staleIn(pass.View, file)
		var lost []string
		for _, s := range stale {
			lost = append(lost, s.was.path)
		}
		removals := history.Removals(pass.View, lost)
		for _, s := range stale {
			if commit := removals[s.was.path].Commit; commit != "" {
				s.report(pass, []candidate{s.was}, "%s is gone: commit %.7s removed it", s.Text, commit)
			} else {
				s.report(pass, []candidate{s.was}, "%s is gone, though it was there when this line was written", s.Text)
			}
		}
	}),
}

// A staleMention is a path that was true when written, with the candidate that made it so.
type staleMention struct {
	suspect
	was candidate
}

func staleIn(view checks.View, file *instructions.Document) []staleMention {
	suspects := suspectsIn(view, file, instructions.Path)
	if len(suspects) > 0 && history.Foresee(view, missingPaths(view)) {
		// This looks at the disk for each, so it comes first only where that spares git its long search.
		suspects = slices.DeleteFunc(suspects, func(s suspect) bool { return s.mayBeAbsent(view) })
	}
	suspects = slices.DeleteFunc(suspects, func(s suspect) bool { return len(onceHeld(view, s.candidates())) == 0 })
	lines := make([]int, len(suspects))
	for i, s := range suspects {
		lines[i] = s.Line
	}
	written := history.LastChanged(view, file.Path, lines)
	var versions []history.Version
	for _, s := range suspects {
		for _, c := range s.candidates() {
			versions = append(versions, history.Version{Commit: written[s.Line], Path: c.path})
		}
	}
	existed := history.Existed(view, versions)
	var stale []staleMention
	for _, s := range suspects {
		candidates := s.candidates()
		i := slices.IndexFunc(candidates, func(c candidate) bool {
			return existed[history.Version{Commit: written[s.Line], Path: c.path}]
		})
		if i >= 0 && !s.mayBeAbsent(view) {
			stale = append(stale, staleMention{s, candidates[i]})
		}
	}
	return stale
}
