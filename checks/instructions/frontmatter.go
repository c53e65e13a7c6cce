package instructions

import (
	"brainwatch/checks"
	"brainwatch/model/instructions"
)

var frontmatterParses = checks.Rule{
	Code:     "A-01",
	Severity: checks.Error,
	Summary:  "the frontmatter is not closed, or is not YAML",
	Why: "An agent drops the file, or loads it without its name, description and globs. " +
		"In a skill that is shipped to other projects this is a warning.",
	Repair: "Put valid YAML between two lines of ---.",
	Example: checks.Example{
		File:  ".claude/commands/release.md",
		Wrong: "---\ndescription: Tags a release.\nRun the tests first.",
		Right: "---\ndescription: Tags a release.\n---\nRun the tests first.",
	},
	Masks: true,
	Check: checks.OnDocuments(func(pass *checks.Pass, file *instructions.Document) {
		if file.Fault == nil || file.Kind == instructions.Misnamed {
			return
		}
		report := pass.Reportf(file.Fault.Line, "%s", file.Fault.Message).Unparsed()
		if file.Fault.Hint != "" {
			report.Hint("%s", file.Fault.Hint)
		}
		if file.Kind == instructions.Shipped {
			report.As(checks.Warning)
		}
	}),
}

var valuesQuoted = checks.Rule{
	Code:     "A-02",
	Severity: checks.Warning,
	Summary:  "a value in the frontmatter is YAML only with quotes",
	Why:      "Some agents forgive this. Others drop the file, or all of its keys.",
	Repair:   "Put the value in quotes.",
	Fix:      "quotes the value",
	Example: checks.Example{
		File:  ".claude/commands/release.md",
		Wrong: "---\ndescription: Use when: the tests pass\n---",
		Right: "---\ndescription: \"Use when: the tests pass\"\n---",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		for _, repair := range file.Repairs {
			report := pass.Reportf(repair.Line, "the value of %s is not YAML without quotes", repair.Key)
			report.About(repair.Key)
			if !file.Projection.Holds(repair.Line) {
				report.Fix(*checks.ReplaceFix("quote the value of "+repair.Key, file.Path, repair.Span, repair.Quoted))
			}
		}
	}),
}
