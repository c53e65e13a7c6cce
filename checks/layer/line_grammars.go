package layer

import (
	"fmt"

	"brainwatch/checks"
	"brainwatch/model/layer"
)

func reportFlaws(pass *checks.Pass, document *layer.Document) {
	for _, flaw := range document.Flaws {
		pass.Reportf(flaw.Line, "%s", flaw.Message).About(flaw.Subject)
	}
}

var promptTokens = checks.Rule{
	Code:     "L-19",
	Severity: checks.Error,
	Summary:  "a prompt has an unknown token, or a block token that is not alone on its line",
	Why:      "The prompt would not render.",
	Repair:   fmt.Sprintf("Use %v anywhere, and %v on a line of their own.", layer.InlineTokens, layer.BlockTokens),
	Example: checks.Example{
		File:  ".ai/repo/prompts/ask.md",
		Wrong: "Work on {{TASK}}, given {{CONTEXT}}.",
		Right: "Work on {{TASK}}.\n{{CONTEXT}}",
	},
	Check: on(reportFlaws, layer.Prompt),
}

var stateLines = checks.Rule{
	Code:     "L-20",
	Severity: checks.Error,
	Summary:  "a line of the ledger or of the open questions is malformed",
	Why:      "A question that cannot be read blocks nothing, and an event that cannot be read never happened.",
	Repair: "A ledger line is a JSON object with ts and event. A question is `- [unresolved] TASK — QUESTION (DATE)` " +
		"or `- [resolved DATE] TASK — TEXT`.",
	Example: checks.Example{
		File:  ".ai/local/state/open-questions.md",
		Wrong: "- [open] Which queue?",
		Right: "- [unresolved] retry — Which queue? (2026-05-01)",
	},
	Check: on(reportFlaws, layer.Ledger, layer.Questions),
}
