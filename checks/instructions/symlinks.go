package instructions

import (
	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model/instructions"
)

var symlinksResolve = checks.Rule{
	Code:     "A-03",
	Severity: checks.Error,
	Summary:  "a symbolic link, such as CLAUDE.md to AGENTS.md, leads to nothing",
	Why: "The agent finds nothing there, and does not say so. " +
		"A link out of the workspace, into a submodule or to what git ignores is left alone.",
	Repair:  "Point the link at the file or directory where it is now, or remove the link.",
	Example: checks.Example{Wrong: "docs/AGENTS.md", Right: "AGENTS.md"},
	Check: checks.OnDocuments(func(pass *checks.Pass, link *instructions.Document) {
		switch {
		case link.Kind != instructions.BrokenLink:
		case link.LinkTarget == "":
			pass.Reportf(0, "this symbolic link leads into a loop of links")
		case !history.OutOfReach(pass.View, link.LinkTarget):
			pass.Reportf(0, "this symbolic link leads to %s, which does not exist", link.LinkTarget)
		}
	}),
}
