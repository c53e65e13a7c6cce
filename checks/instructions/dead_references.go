package instructions

import (
	"iter"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model/instructions"
)

const followsMove = "points the reference to where git moved its target"

var deadImport = checks.Rule{
	Code:     "A-10",
	Severity: checks.Error,
	Summary:  "an import names no file",
	Why:      "The agent skips the import in silence, and works without what the file says.",
	Repair:   "Write the path from the directory of the importing file, or remove the import.",
	Fix:      followsMove,
	Example:  checks.Example{File: "CLAUDE.md", Wrong: "@agents-guide.md", Right: "@CLAUDE.md"},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		for _, dead := range deadIn(pass.View, file, instructions.Import) {
			dead.report(pass, dead.candidates(), "the import @%s names no file", dead.Text)
		}
	}),
}

var deadLink = checks.Rule{
	Code:     "A-11",
	Severity: checks.Warning,
	Summary:  "a link leads to no file or directory",
	Why:      "An agent that follows it finds nothing, and guesses or searches instead.",
	Repair:   "Write the path from the file's directory or from the root, or remove the link.",
	Fix:      followsMove,
	Example:  checks.Example{File: "AGENTS.md", Wrong: "[the rules](RULES.md)", Right: "[the rules](AGENTS.md)"},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		for _, dead := range deadIn(pass.View, file, instructions.Link) {
			dead.report(pass, dead.candidates(), "the link to %s leads to no file or directory", dead.Text)
		}
	}),
}

// deadIn returns the links or imports that lead nowhere. What reads as an example counts only if git has deleted it.
func deadIn(view checks.View, file *instructions.Document, kind instructions.ReferenceKind) []suspect {
	dead := slices.DeleteFunc(suspectsIn(view, file, kind), func(s suspect) bool { return s.mayBeAbsent(view) })
	var inDoubt []string
	for _, s := range dead {
		if s.Example {
			inDoubt = append(inDoubt, pathsOf(onceHeld(view, s.candidates()))...)
		}
	}
	removals := history.Removals(view, inDoubt)
	wasDeleted := func(c candidate) bool { return removals[c.path].Fate == history.Deleted }
	return slices.DeleteFunc(dead, func(s suspect) bool {
		return s.Example && !slices.ContainsFunc(s.candidates(), wasDeleted)
	})
}

// onceHeld drops the candidates that git is known never to have had, so that it is asked no more about them.
func onceHeld(view checks.View, candidates []candidate) []candidate {
	history.Foresee(view, missingPaths(view))
	neverHeld := func(c candidate) bool { return history.NeverHeld(view, c.path) }
	return slices.DeleteFunc(slices.Clone(candidates), neverHeld)
}

// missingPaths yields all that git may be asked about, for any file.
func missingPaths(view checks.View) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, file := range checks.All[*instructions.Document](view) {
			for _, m := range mentionsIn(file) {
				if !m.isJudged() || m.resolves(view) || m.mayBeAbsent(view) {
					continue
				}
				for _, c := range m.candidates() {
					if !yield(c.path) {
						return
					}
				}
			}
		}
	}
}

func pathsOf(candidates []candidate) []string {
	paths := make([]string, len(candidates))
	for i, candidate := range candidates {
		paths[i] = candidate.path
	}
	return paths
}
