package kinds

import (
	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model/kinds"
)

var linksResolve = checks.Rule{
	Code:     "S-08",
	Severity: checks.Warning,
	Summary:  "a link in the body leads to no file",
	Why:      "The reader cannot follow it.",
	Repair:   "Point the link at the file's present place, or remove it.",
	Fix:      "Points it where git moved the file.",
	Example: checks.Example{
		File: laterExample, Wrong: "See [polling](polling.md).", Right: "See [polling](RFC-001.md).",
	},
	Check: onSound(func(pass *checks.Pass, document *kinds.Document) {
		if !document.MayLink {
			return
		}
		for _, dead := range history.DeadLinks(pass.View, document.Path) {
			pass.Reportf(dead.Line, "the link %q leads to no file", dead.Target).About(dead.Target).Remedy(dead.Remedy)
		}
	}),
}
