package instructions

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model"
	"brainwatch/model/instructions"
)

var copilotRuleNamed = checks.Rule{
	Code:     "A-25",
	Severity: checks.Warning,
	Summary:  "a Copilot rule's name does not end in .instructions.md",
	Why:      "It has applyTo, so it is meant as a rule, but Copilot never loads it.",
	Repair:   "Rename it, so that it ends in " + instructions.CopilotRuleSuffix + ".",
	Fix:      "renames the file, and respells the references to it",
	Example: checks.Example{
		Wrong: ".github/instructions/tests.md",
		Right: ".github/instructions/tests.instructions.md",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		if file.Kind != instructions.Misnamed || !file.Front.Has("applyTo") {
			return
		}
		const message = "it has applyTo, but Copilot loads only the files whose names end in %s"
		pass.Reportf(1, message, instructions.CopilotRuleSuffix).Remedy(func(view checks.View) checks.Remedy {
			return checks.Remedy{Fix: renameRuleFix(view, file)}
		})
	}),
}

// renameRuleFix is nil where the name is taken, or where a symbolic link or a layer has a say in it.
func renameRuleFix(view checks.View, file *instructions.Document) *checks.Fix {
	to := strings.TrimSuffix(file.Path, ".md") + instructions.CopilotRuleSuffix
	if !instructions.IsPlace(to) || view.Stat(to).Exists() || mayMove(file) != nil {
		return nil
	}
	move := model.Move{From: view.Abs(file.Path), To: view.Abs(to)}
	rename := func(draft *checks.Draft) error { return draft.Relocate(checks.Relocation{Moves: []model.Move{move}}) }
	return &checks.Fix{Title: "rename it to " + path.Base(to), Apply: rename}
}

var globsMatch = checks.Rule{
	Code:     "A-26",
	Severity: checks.Note,
	Summary:  "no file matches any of a rule's globs",
	Why:      "The rule is loaded for the files that match, so today it never is.",
	Repair:   "Correct the globs, which start at the directory that holds the tool's, or remove the rule.",
	Example: checks.Example{
		File:  ".claude/rules/notes.md",
		Wrong: "---\npaths: \"handbook/**/*.md\"\n---",
		Right: "---\npaths: \"**/*.md\"\n---",
	},
	Check: onSound(func(pass *checks.Pass, rule *instructions.Document) {
		globs := slices.DeleteFunc(slices.Clone(rule.Globs), func(glob string) bool { return glob[0] == '!' })
		if len(globs) == 0 || rule.AlwaysApply {
			return
		}
		for _, place := range placesOf(rule, rule.Tool, instructions.Rule) {
			if slices.ContainsFunc(globs, func(glob string) bool { return mayMatch(pass.View, place.Base, glob) }) {
				return
			}
		}
		report := pass.Reportf(rule.GlobsLine, "no file matches %s", strings.Join(globs, " or "))
		if rule.Base != "." {
			report.Hint("The globs start at %s. Correct them, or remove the rule.", rule.Base)
		}
	}),
}

// mayMatch gives a glob the benefit of the doubt, where the tools differ or the files cannot be seen. One without a
// slash matches at any depth, and one that matches a directory matches the files in it.
func mayMatch(view checks.View, base, glob string) bool {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	for _, pattern := range []string{glob, glob + "/**/*"} {
		for range filesMatching(view, base, pattern) {
			return true
		}
	}
	fixed, _ := doublestar.SplitPattern(glob + "/*")
	return leadsOutOfSight(view, path.Join(base, fixed)) || history.IsSparse(view)
}

// leadsOutOfSight reports whether a path lies in a directory whose files are not listed, such as a submodule.
func leadsOutOfSight(view checks.View, at string) bool {
	for dir := at; dir != "."; dir = path.Dir(dir) {
		if view.Entry(dir).IsDir() {
			return !view.Entered(dir)
		}
	}
	return false
}
