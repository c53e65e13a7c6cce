package review_test

import (
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/internal/sandbox"
)

func verdictOf(verdict string, findings ...object) object {
	verdicts := []object{{"criterion": 1, "verdict": verdict, "receipts": []string{"app.go:1"}}}
	return object{"verdicts": verdicts, "findings": append([]object{}, findings...)}
}

func (l *loop) questions() string {
	var ids []string
	for _, question := range l.status().Questions {
		ids = append(ids, question.ID)
	}
	return strings.Join(ids, " ")
}

func TestAFailWithoutAFindingWaitsForAnAnswerToThatResult(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{Without: fewSeats})
	l.runTo(review.Reviewing)
	l.with("correctness", verdictOf("FAIL"))
	l.with("cleanliness", verdictOf("FAIL", finding(1)))
	l.with("duplicates", verdictOf("AT-RISK"))
	l.runTo(review.Waiting)
	want(t, "the questions", l.questions(), "verdict/correctness")
	l.answer("verdict/correctness", "accept")
	want(t, "the state", l.status().State, review.Accepted)

	l.Edit("spec.md | works. | works.\n\nAnd well.")
	want(t, "the amend", l.with("amend", object{"snapshotSha": l.Commit()}), "")
	l.with("correctness", verdictOf("FAIL"))
	l.runTo(review.Verifying)
	answer := (*l.brief("verify").Answers)[0]
	want(t, "the lapsed question's choice", answer.Get("choiceText").Text, "accept the change despite that")
	l.runTo(review.Waiting)
	want(t, "the questions after a new FAIL", l.questions(), "verdict/correctness")
	l.answer("verdict/correctness", "accept")
	want(t, "the state", l.status().State, review.Accepted)
}

func TestAStoredUnitThatWasAcceptedOnAFailNowWaits(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	b.Unpack(commitsOfTheUnit(b).Replace(acceptedUnit))
	state := func() review.State {
		status, err := review.StatusOf(b.Open().ReviewView(), "retry")
		b.Must(err)
		want(t, "problems", len(status.Problems), 0)
		return status.State
	}
	b.Edit(".review/retry/round-1/correctness.json | PASS | FAIL")
	want(t, "with a FAIL that a later result replaced", state(), review.Accepted)
	const last, answers = ".review/retry/round-2/correctness.json", ".review/retry/answers.json"
	b.Edit(last+" | PASS | FAIL", last+` | "by" | "at": "2026-05-02T00:00:00Z", "by"`)
	want(t, "with a FAIL in the last result", state(), review.Waiting)
	b.Edit(answers + ` | [ | [{"question": "verdict/correctness", "choice": "accept", "at": "2026-05-01T00:00:00Z"},`)
	want(t, "with an older answer", state(), review.Waiting)
	b.Edit(answers + " | 2026-05-01 | 2026-05-02")
	want(t, "with an answer", state(), review.Accepted)
}

func TestTheVerifierIsBriefedInWordsAndMayQuoteAnAnswer(t *testing.T) {
	t.Parallel()
	l := withFinding(t)
	l.with("verify", object{"decisions": []object{decision("needs-decision", "r1:quality:1")}})
	l.Must(l.act(review.Answer("u", "decision/r1:d1"), checks.Values{"choice": "2", "note": "Keep it small."}))
	brief := l.brief("verify")
	want(t, "the question", (*brief.Answers)[0].Get("text").Text, "Which? (1) This (2) That")
	want(t, "the choice", (*brief.Answers)[0].Get("choiceText").Text, "That")
	want(t, "the reused reports", len(*brief.Reports), 6)
	want(t, "a verdict", (*brief.Reports)[0].Verdicts[0].Get("verdict").Text, "PASS")

	quoting := func(question string, quotes ...string) object {
		var authority []object
		for _, quote := range quotes {
			authority = append(authority, object{"source": "answer:" + question, "quote": quote})
		}
		ruling := decision("approve-fix", "r1:quality:1")
		ruling["authority"] = authority
		return object{"decisions": []object{ruling}}
	}
	l.try(t, "verify", quoting("decision/r1:d1", "This"), "R-13")
	l.try(t, "verify", quoting("decision/r1:d2", "That"), "R-13")
	want(t, "the choice and the note", l.with("verify", quoting("decision/r1:d1", "That", "it  small")), "")

	l.runTo(review.Reviewing)
	l.runTo(review.Verifying)
	brief = l.brief("verify")
	pending := (*brief.PendingFixes)[0]
	want(t, "the key", pending.Key, "r2:d1")
	want(t, "the claim", pending.Findings[0].Get("claim").Text, "It is wrong.")
	want(t, "the order", pending.Decision.Get("correction").Text, "Mend.")
	want(t, "the fixer's word", pending.Disposition.Get("evidence").Text, "Mended.")
	want(t, "the first decision", (*brief.Earlier)[0].Get("action").Text, "needs-decision")
	want(t, "the second's fate", (*brief.Earlier)[1].Get("disposition").Get("disposition").Text, "fixed")
	want(t, "the last report", (*brief.Reports)[6].Seat, "roast")
	want(t, "what another seat sees of them", l.brief("correctness").Reports, nil)
}
