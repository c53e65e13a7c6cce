package review

import "brainwatch/checks"

// The codes. One walk through a unit finds them all, because each file is judged by
// where the walk stands when it gets there.
const (
	notJSON          = "R-01"
	badShape         = "R-02"
	badUnit          = "R-03"
	outOfTurn        = "R-04"
	otherSnapshot    = "R-05"
	unsoundWriter    = "R-06"
	forbiddenChange  = "R-07"
	incompleteSeat   = "R-08"
	noSuchPlace      = "R-09"
	findingsDropped  = "R-10"
	thinDecision     = "R-11"
	tooSevere        = "R-12"
	falseQuote       = "R-13"
	closuresOwed     = "R-14"
	dispositionsOwed = "R-15"
	fixWithoutChange = "R-16"
	wrongSize        = "R-17"
	badAnswer        = "R-18"
	hardFlag         = "R-19"
	openQuestion     = "R-20"
	publicDirectives = "R-21"
	absentCommit     = "R-22"
	sameFamily       = "R-23"
)

var severities = map[string]checks.Severity{
	hardFlag: checks.Warning, openQuestion: checks.Warning, publicDirectives: checks.Warning,
	absentCommit: checks.Note, sameFamily: checks.Note,
}

func severityOf(code string) checks.Severity {
	if severity, ok := severities[code]; ok {
		return severity
	}
	return checks.Error
}

func rules() []checks.Rule {
	rule := func(code, summary, why, repair string) checks.Rule {
		return checks.Rule{
			Code: code, Severity: severityOf(code), Summary: summary, Why: why, Repair: repair,
			Example: examples[code], Check: onUnits(code),
		}
	}
	return []checks.Rule{
		rule(notJSON, "a file is not one JSON object, or unit.json is absent or of another version",
			"Nothing in it can be checked, so its step is not done.",
			"Give exactly one JSON object, with no prose or fence around it. "+
				"`brainwatch review start` writes unit.json."),
		rule(badShape, "a file breaks its shape",
			"A member that is missing or misspelt would be a promise that nobody checks.",
			"Correct each member that is named. `brainwatch review schema STAGE` prints the shape of a seat's result."),
		rule(badUnit, "a unit has no criteria, lacks a required seat, or does not match its spec",
			"Seats judge against the criteria as they stand in the spec at the base commit.",
			"Run `brainwatch review start` again, with the required seats, "+
				"and with criteria that stand in the committed spec."),
		rule(outOfTurn, "a result is out of turn",
			"It was made before what it should rest on, so the walk does not read it.",
			"Fill a stage that `brainwatch review status` lists under next. "+
				"Delete a stored file that came too early."),
		rule(otherSnapshot, "a result is about another commit",
			"A review of a moving tree proves nothing about the tree that is merged.",
			"Do the work on the commit that `brainwatch review status UNIT --for STAGE` names, and give that hash."),
		rule(unsoundWriter, "a writer's snapshot is dirty, unproven, or not a plain descendant of its start",
			"Seats must see exactly what was written, and nothing that a merge brought in.",
			"Commit everything on top of startSha without merges, pass the checks, and give HEAD's hash."),
		rule(forbiddenChange, "a writer changed what is not its to change",
			"Whoever may edit the spec can make any code comply with it.",
			"Revert those files. Only amend changes the spec, and it changes nothing else."),
		rule(incompleteSeat, "a seat skipped a criterion, or a changed file",
			"Silence would pass for approval.",
			"Give exactly one verdict for each criterion, and list every changed file in filesRead."),
		rule(noSuchPlace, "a finding or a receipt points at no line of the code",
			"A place that does not exist was not read.",
			"Give a path from the top of the repository, and a line that exists in the snapshot or the base."),
		rule(findingsDropped, "verify does not decide each owed finding exactly once",
			"A finding that no decision names is dropped without anyone having said so.",
			"Name each owed id in the sources of exactly one decision."),
		rule(thinDecision, "a decision lacks what its action needs",
			"A fixer, or the person who is asked, gets only the decision to go by.",
			"Add the members that are named."),
		rule(tooSevere, "a severe finding is only recorded, or put off as a cleanup",
			"It would be merged without a fix or a ruling. What inverse-spec finds always counts as CRITICAL.",
			"Choose approve-fix, reject, needs-decision or root-action."),
		rule(falseQuote, "an authority's quote is not in its source",
			"A fix may be ordered only on words that someone really wrote.",
			"Quote exactly: a file in the snapshot, the directives, or the choice or note of answer:QUESTION. "+
				"Start any other source with external:."),
		rule(closuresOwed, "verify does not close each pending fix exactly once",
			"The fixer's word does not close a finding.",
			"Give one closure for each pending key."),
		rule(dispositionsOwed, "fix does not answer each approved decision exactly once",
			"An approved fix would be skipped in silence.",
			"Give one disposition for each approved key: fixed, rejected or blocked."),
		rule(fixWithoutChange, "fix has a new snapshot and nothing fixed, or the reverse",
			"Either code changed that nobody approved, or a fix is claimed that was not made.",
			"Commit the fixes and give that hash; with nothing fixed, snapshotSha is startSha."),
		rule(wrongSize, "the size does not follow from the commits",
			"The limit of 20 lines of code to a line of spec means nothing if the counts can be written by hand.",
			"Delete size.json, and run `brainwatch review size UNIT`."),
		rule(badAnswer, "an answer is not one that its question offers",
			"The question stays open.",
			"Answer an open question with one of its choices; `brainwatch review status UNIT` lists them."),
		rule(hardFlag, "a result raises a hard flag",
			"Its author found that the instructions contradict each other, so the unit is aborted.",
			"Settle the conflict, then delete that file."),
		rule(openQuestion, "a question waits for a person",
			"The unit cannot be accepted until it is answered.",
			"Answer it in the Review pane, or with `brainwatch review answer`."),
		rule(publicDirectives, "the directives file is absent, tracked or not ignored",
			"It quotes a person's own words, which must not end up in a commit.",
			"Keep the file on disk, untracked, and ignored by git."),
		rule(absentCommit, "a commit of the unit is absent from this clone",
			"The checks that need it are skipped.",
			"Fetch the unit's branch, and have git on PATH."),
		rule(sameFamily, "two seats that should be independent share a model family",
			"Models of one family tend to miss the same things.",
			"Fill one of them from another family."),
	}
}
