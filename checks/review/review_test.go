package review_test

import (
	"encoding/json"
	"strings"
	"testing"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

// try sends a result that must be refused, and forgets that it was.
func (l *loop) try(t *testing.T, stage string, members object, codes string) {
	t.Helper()
	want(t, stage, l.with(stage, members), codes)
	l.answer("attempts/"+stage, "continue")
}

func (l *loop) findings() string { return sandbox.Brief(l.Open().State().Findings()) }

// withFinding runs to a verify that owes r1:quality:1.
func withFinding(t *testing.T) *loop {
	l := newLoop(t, review.Start{Without: fewSeats})
	l.runTo(review.Reviewing)
	l.with("quality", object{"findings": []object{finding(1)}})
	l.runTo(review.Verifying)
	return l
}

func TestAWriterIsHeldToItsSnapshot(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	l.try(t, "quality", nil, "R-04")
	l.try(t, "implement", object{"snapshotSha": "HEAD", "extra": 1}, "R-02")
	l.try(t, "implement", object{"proofPassed": false}, "R-06")
	l.try(t, "implement", object{"startSha": l.write()}, "R-05")
	l.Edit("spec.md | works | walks")
	l.try(t, "implement", nil, "R-07")
	l.Git("reset", "--hard", l.status().Snapshot)
	l.Git("merge", "--no-ff", "--message=merge", l.Git("commit-tree", "-m", "side", "-p", "HEAD", "HEAD^{tree}"))
	l.try(t, "implement", nil, "R-06")
}

func TestASeatMustCoverEveryCriterionAndPointAtRealLines(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{Lenses: []string{"security"}})
	l.runTo(review.Reviewing)
	l.try(t, "security", object{"verdicts": []object{}}, "R-08")
	l.try(t, "project-rules", object{"filesRead": []string{"app.go"}}, "R-08")
	l.try(t, "quality", object{"findings": []object{finding(2)}}, "R-09")
	want(t, "the cold seat's spec", l.brief("quality").Spec, nil)
	want(t, "the criterion", l.brief("security").Criteria.Items[0].Text, "It works.")
}

func TestVerifyMustDecideEachFindingOnGrounds(t *testing.T) {
	t.Parallel()
	l := withFinding(t)
	deciding := func(action, key string, value any) object {
		ruling := decision(action, "r1:quality:1")
		ruling[key] = value
		if value == nil {
			delete(ruling, key)
		}
		return object{"decisions": []object{ruling}}
	}
	l.try(t, "verify", deciding("reject", "sources", []string{"r1:quality:2"}), "R-10")
	l.try(t, "verify", deciding("approve-fix", "acceptance", nil), "R-11")
	l.try(t, "verify", deciding("record", "severity", "must-fix"), "R-12")
	invented := []object{{"source": "spec.md", "quote": "It flies."}}
	l.try(t, "verify", deciding("approve-fix", "authority", invented), "R-13")
	l.try(t, "verify", object{"closures": []object{{"key": "r1:d1", "verdict": "closed", "evidence": "x"}}}, "R-14")
	l.with("verify", deciding("approve-fix", "question", nil))
	l.try(t, "fix", object{"dispositions": []object{}}, "R-15 R-16")
}

func TestTheBudgetAndAnUnresolvedFixWaitForAPerson(t *testing.T) {
	t.Parallel()
	l := withFinding(t)
	approve := object{"decisions": []object{decision("approve-fix", "r1:quality:1")}}
	l.with("verify", approve)
	l.runTo(review.Reviewing)
	l.runTo(review.Verifying)
	unresolved := object{"key": "r1:d1", "verdict": "unresolved", "evidence": "Still there."}
	l.with("verify", object{"closures": []object{unresolved}})
	want(t, "findings", l.findings(), "R-20 verify.json:4")
	want(t, "a choice that is not offered", l.answer("closure/r1:d1", "1"), "R-18")
	l.answer("closure/r1:d1", "continue")
	want(t, "owed again", strings.Join(l.status().Owed, " "), "r1:quality:1")
	l.with("verify", approve)
	if _, err := l.w.Apply(workspace.Undo(l.w.State().Ledger[len(l.w.State().Ledger)-2].ID)); err == nil {
		t.Error("an answer was undone beneath a later result")
	}
	want(t, "the question", l.status().Questions[0].ID, "budget/r3")
	l.answer("budget/r3", "stop")
	want(t, "the state", l.status().State, review.Stopped)
}

func TestCleanupsGoToAnIgnoredTodoFileAndAnAmendOpensAnotherRound(t *testing.T) {
	t.Parallel()
	l := withFinding(t)
	l.with("verify", object{"decisions": []object{decision("cleanup", "r1:quality:1")}})
	l.runTo(review.Waiting)
	l.answer("cleanup/r1", "append")
	l.WantText("TODO.md", "- [ ] u r1:d1: Mend. (Seen.; r1:quality:1)")
	want(t, "git status", l.Git("status", "--porcelain"), "")
	l.Must(review.Mergeable(l.w.ReviewView(), l.status()))
	l.with("amend", object{"findings": []object{finding(1)}})
	want(t, "owed", strings.Join(l.status().Owed, " "), "r3:amend:1")
}

func TestAThirdRefusalTakesTheStageOutOfNext(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	for range 3 {
		want(t, "the refusal", l.send("implement", object{}), "R-02")
	}
	want(t, "the state", l.status().State, review.Waiting)
	l.answer("attempts/implement", "continue")
	l.send("implement", object{"report": "HARD-FLAG: the spec contradicts itself"})
	want(t, "the state", l.status().State, review.Aborted)
	want(t, "findings", l.findings(), "R-19 implement.json:2")
}

func TestStoredFilesAreCheckedAsTheyAre(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{Without: fewSeats})
	l.runTo(review.Accepted)
	const unit, quality = ".review/u/unit.json", ".review/u/round-1/quality.json"
	pristine, roast := l.Files(), l.Read(".review/u/round-1/roast.json")
	otherCommit := l.status().Snapshot + " | " + strings.Repeat("a", 40)
	for edit, findings := range map[string]string{
		`.review/u/round-2/size.json | "codeAdded": 1 | "codeAdded": 0`:   "R-17 size.json:7",
		".review/u/round-9/roast.json = " + roast:                         "R-04 roast.json:1",
		".review/u/round-1/fix.json = {} {}":                              "R-01 fix.json:1",
		unit + " | It works. | It flies.":                                 "R-03 unit.json:5",
		unit + " | \"budget\" | \"directives\": \"spec.md\",\n\"budget\"": "R-21 unit.json:15",

		quality + " | " + otherCommit: "R-05 quality.json:5, R-22 unit.json:1",
	} {
		l.Edit(edit)
		want(t, edit, l.findings(), findings)
		l.Edit("rm .review/u/round-9")
		for path, text := range pristine {
			l.Write(path, text)
		}
	}
	const family = ` | "by" | "family": "x", "by"`
	l.Edit(".review/u/gap-finder.json"+family, ".review/u/soundness.json"+family)
	want(t, "one family", l.findings(), "R-23 soundness.json:2")
}

func TestSizeSortsPathsIntoClassesAndAsksBeyondTheLimit(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{Without: fewSeats, Classes: []string{"test=fixtures/"}})
	l.Edit("big.go = "+strings.Repeat("x\n", 60), "fixtures/a = x\n", "a.png = \x00", "a-lock.json = x\n", "b.md = x\n")
	l.runTo(review.Waiting)
	var size review.Size
	l.Must(l.act(review.Measure("u", &size), nil))
	want(t, "the counts", size.Counts, review.Counts{CodeAdded: 61, TestAdded: 1})
	want(t, "the ratio", *size.Ratio, "20.3:1")
	want(t, "what is excluded", len(size.Excluded), 3)
	l.answer("size/r2", "approve")
	want(t, "the state", l.status().State, review.Accepted)
}

func TestALinkedWorktreeUsesTheMainOnesUnits(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	main := l.Dir
	l.Git("worktree", "add", "--quiet", "../linked")
	l.Dir = l.Abs("../linked")
	l.w = l.Open()
	l.fill("implement")
	l.Dir = main
	l.WantText(".review/u/implement.json", l.status().Snapshot)
}

func TestAnAnswerKeepsTheBytesOfEarlierOnes(t *testing.T) {
	t.Parallel()
	const file = ".review/u/answers.json"
	const earlier = "\ufeff{\"answers\": [\r\n\t{\"question\":\"old\",\"choice\":\"x\",\"at\":\"t\"}"
	l := withFinding(t)
	l.with("verify", object{"decisions": []object{decision("needs-decision", "r1:quality:1")}})
	l.Write(file, earlier+"\r\n]}\r\n")
	l.answer("decision/r1:d1", "1")
	const added = ",\n    {\n      \"question\": \"decision/r1:d1\",\n      \"choice\": \"1\",\n" +
		"      \"at\": \"2026-06-01T12:00:00Z\"\n    }\n]}\n"
	want(t, "the file", l.Files()[file], earlier+strings.ReplaceAll(added, "\n", "\r\n"))
	want(t, "findings", l.findings(), "")
}

func TestAWholeNumberMayHaveAFraction(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	l.runTo(review.Reviewing)
	for _, step := range []struct{ line, codes string }{{"1.5", "R-02"}, {"1.0", ""}} {
		placed := finding(0)
		placed["line"] = json.RawMessage(step.line)
		want(t, step.line, l.with("quality", object{"findings": []object{placed}}), step.codes)
	}
}
