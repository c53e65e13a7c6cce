package review

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model/review"
)

// The commits of the examples' unit: its base, its implementation, a later one that edits the spec, and one elsewhere.
var (
	exampleBase     = strings.Repeat("1", 40)
	exampleSnapshot = strings.Repeat("2", 40)
	exampleSpecEdit = strings.Repeat("3", 40)
	exampleForeign  = strings.Repeat("4", 40)
)

func example(round int, stage, wrong, right string) checks.Example {
	return checks.Example{File: review.Dir + "/" + fileOf("retry", round, stage), Wrong: wrong, Right: right}
}

func snapshotLine(hash string) string { return `"snapshotSha": "` + hash + `"` }

// examples holds the example of each code. All are cut from one unit, which is accepted when each is right.
var examples = map[string]checks.Example{
	notJSON:  example(1, review.Quality, `by: "a seat",`, `"by": "a seat",`),
	badShape: example(1, review.Quality, `"severity": "major"`, `"severity": "must-fix"`),
	badUnit:  example(0, review.Unit, `"criteria": []`, `"criteria": ["It works."]`),
	outOfTurn: {
		Wrong: review.Dir + "/" + fileOf("retry", 2, review.Roast),
		Right: review.Dir + "/" + fileOf("retry", 1, review.Roast),
	},
	otherSnapshot:   example(1, review.Quality, snapshotLine(exampleBase), snapshotLine(exampleSnapshot)),
	unsoundWriter:   example(0, review.Implement, `"clean": false`, `"clean": true`),
	forbiddenChange: example(0, review.Implement, snapshotLine(exampleSpecEdit), snapshotLine(exampleSnapshot)),
	incompleteSeat: example(1, review.Correctness,
		`"verdicts": []`,
		`"verdicts": [{"criterion": 1, "receipts": ["app.go:1"], "verdict": "PASS"}]`),
	noSuchPlace:     example(1, review.Quality, `"file": "ap.go"`, `"file": "app.go"`),
	findingsDropped: example(1, review.Verify, `"sources": ["r1:quality:9"]`, `"sources": ["r1:quality:1"]`),
	thinDecision: example(1, review.Verify,
		`"action": "approve-fix",`,
		`"action": "approve-fix", "acceptance": "A test shows two different waits.",`),
	tooSevere: example(1, review.Verify,
		`"severity": "must-fix", "action": "record"`,
		`"severity": "must-fix", "action": "approve-fix"`),
	falseQuote: example(1, review.Verify, `"quote": "It should work."`, `"quote": "It works."`),
	closuresOwed: example(2, review.Verify,
		`"closures": []`,
		`"closures": [{"key": "r1:d1", "verdict": "closed", "evidence": "The test passes."}]`),
	dispositionsOwed: example(1, review.Fix,
		`"dispositions": []`,
		`"dispositions": [{"key": "r1:d1", "disposition": "fixed", "evidence": "Added jitter."}]`),
	fixWithoutChange: example(1, review.Fix, `"disposition": "blocked"`, `"disposition": "fixed"`),
	wrongSize:        example(2, review.Size, `"codeAdded": 0`, `"codeAdded": 2`),
	badAnswer: example(0, review.Answers,
		`"question": "cleanup/r1", "choice": "later"`,
		`"question": "cleanup/r1", "choice": "recorded"`),
	hardFlag: example(0, review.Soundness,
		`"report": "HARD-FLAG: the spec contradicts the directives."`,
		`"report": "The spec agrees with the directives."`),
	openQuestion: example(0, review.Answers,
		`"answers": []`,
		`"answers": [{"question": "cleanup/r1", "choice": "recorded", "at": "2026-06-01T12:00:00Z"}]`),
	publicDirectives: {File: ".gitignore", Wrong: "bin/", Right: "bin/\ndirectives.md"},
	absentCommit:     example(0, review.Unit, `"baseSha": "`+exampleForeign+`"`, `"baseSha": "`+exampleBase+`"`),
	sameFamily: example(0, review.Soundness,
		`"family": "the gap finder's"`,
		`"family": "another"`),
}
