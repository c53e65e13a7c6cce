package review

import "cmp"

// descriptions say what the members of results mean. A name that means several things follows that of its list.
var descriptions = map[string]string{
	"by":     "Who filled the stage: a person, or a model and its effort.",
	"report": "Your account in prose: what you did, what you saw, and what you could not check.",
	"family": "The family of the model that filled the stage. A person leaves it out.",
	"at":     "When the result was recorded. Leave it out: it is set for you.",

	"startSha":    "The commit that you started from: the brief's snapshotSha.",
	"snapshotSha": "For a reader, the brief's snapshotSha. For a writer, the commit that it ends on.",
	"clean":       "Whether git status shows nothing after your last commit. False is refused.",
	"proofPassed": "Whether the project's checks passed after your last edit.",
	"proof":       "The checks' commands, and their output as it was printed.",

	"findings": "The defects that you found, one to an entry; empty if there are none.",
	"file":     "The file with the defect, which must exist in the snapshot or the base.",
	"line":     "The line in that file, from 1. Leave it out for the file as a whole.",
	"claim":    "What is wrong, what follows from it, and how another can confirm it.",
	"severity": "must-fix: it may not stay. should-fix: worth mending. nit: slight. " +
		"CRITICAL: it breaks a written rule of the project, or nothing authorizes it.",
	"lane": "Who can close it. fixer-actionable: the fixer, within this change. " +
		"orchestrator-only: it takes a decision or an edit of the spec. later-phase: later work. " +
		"not-a-defect: nobody needs to.",

	"verdicts":         "Exactly one entry for each criterion.",
	"criterion":        "The criterion's position in the brief, from 1.",
	"verdicts.verdict": "PASS: it holds. AT-RISK: it may not hold. FAIL: it does not, and a finding says why.",
	"receipts":         "The lines that bear the verdict out, each as path:line, with no range or remark.",
	"authorizations":   "For each choice in the diff, the exact words that allow it and their source, or that none do.",
	"filesRead":        "The files that you read in full: at least all that were added or modified since the base.",

	"decisions": "One entry for each defect. Together they name each owed finding exactly once.",
	"sources":   "The ids of the owed findings that this decides, such as r1:quality:2.",
	"action": "approve-fix needs authority (one entry or more), correction, constraints and acceptance. " +
		"needs-decision needs question and two or more alternatives. cleanup needs correction. " +
		"record is refused for must-fix and CRITICAL; record and cleanup are refused for a source from inverse-spec.",
	"decisions.evidence": "What you saw for yourself that supports the action, with files and lines.",
	"authority":          "The written words that call for the correction. approve-fix needs one entry or more.",
	"source": "Where the words are: the path of a file in the snapshot or of the directives, " +
		"answer:QUESTION, or external:NAME for a source that cannot be looked up.",
	"quote":        "One unbroken passage of the source, exact but for white space.",
	"correction":   "What must change, and where. approve-fix and cleanup need it.",
	"constraints":  "What the fix must keep, or must not touch. approve-fix needs it.",
	"acceptance":   "A check by which another can tell that the defect is gone. approve-fix needs it.",
	"question":     "What a person must decide, in words that stand alone. needs-decision needs it.",
	"alternatives": "The answers to choose from. needs-decision needs two or more.",
	"limitations":  "What you could not verify, and a person must act on. Any entry halts the loop for an answer.",

	"closures":          "Exactly one entry for each pending key.",
	"closures.key":      "A pending key, such as r1:d3.",
	"closures.verdict":  "closed: the decision's acceptance holds in the snapshot. unresolved: it does not.",
	"closures.evidence": "How you tested the acceptance, and what you saw.",

	"dispositions":     "Exactly one entry for each approved key; empty if none is approved.",
	"dispositions.key": "An approved key, such as r1:d3.",
	"disposition": "fixed: corrected and committed. rejected: the correction is mistaken. " +
		"blocked: it cannot be made within its constraints.",
	"dispositions.evidence": "What you changed and how its acceptance holds, or why you changed nothing.",
}

// describe puts a member's meaning before what its schema already says of its form.
func describe(schema Schema, parent, name string) Schema {
	meaning := cmp.Or(descriptions[parent+"."+name], descriptions[name])
	if meaning != "" && schema.Description != "" {
		meaning += " Give " + schema.Description + "."
	}
	schema.Description = cmp.Or(meaning, schema.Description)
	return schema
}
