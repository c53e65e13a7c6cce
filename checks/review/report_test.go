package review_test

import (
	"encoding/json"
	"strings"
	"testing"

	"brainwatch/checks/review"
)

func (l *loop) report() (review.Report, string) {
	report, err := review.ReportOf(l.w.ReviewView(), "u")
	l.Must(err)
	data, err := json.Marshal(report)
	l.Must(err)
	return report, string(data)
}

func TestTheReportFollowsAFindingToItsClosure(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{Without: fewSeats})
	holds := func(texts ...string) {
		t.Helper()
		_, got := l.report()
		for _, text := range texts {
			if !strings.Contains(got, text) {
				t.Errorf("got %s, want %s in it", got, text)
			}
		}
	}
	holds(`"verdicts":[],"findings":[],"size":null`, `{"round":0,"stage":"soundness","at":"2`)
	l.runTo(review.Reviewing)
	failed := []object{{"criterion": 1, "verdict": "FAIL", "receipts": []string{"app.go:1"}}}
	l.with("correctness", object{"findings": []object{finding(1)}, "verdicts": failed})
	holds(`[{"criterion":1,"seat":"correctness","verdict":"FAIL"}]`,
		`{"id":"r1:correctness:1","claim":"It is wrong.","action":null,"disposition":null,"closure":null}`)
	l.runTo(review.Verifying)
	l.with("verify", object{"decisions": []object{decision("approve-fix", "r1:correctness:1")}})
	l.runTo(review.Accepted)
	holds(`"seat":"correctness","verdict":"PASS"`, `"action":"approve-fix","disposition":"fixed","closure":"closed"`,
		`"codeAdded":2`, `{"round":2,"stage":"size","at":null}`)
}

func TestTheReportWithholdsWhatAClaimRepeatsOfDirectivesAndNotes(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{Without: fewSeats})
	l.Write(".git/info/exclude", "words.md\n")
	l.Write("words.md", "We lose the big customer\r\nif this slips past May, so hurry.\r\n- Tell nobody yet\r\nYes\r\n")
	start := review.Start{Unit: "u", Spec: l.Abs("spec.md"), Directives: l.Abs("words.md"), Budget: 1}
	l.Must(l.act(start.Action(), nil))
	l.runTo(review.Reviewing)
	claims := [][2]string{
		{`It ignores "the BIG customer if this slips past May", twice.`, `It ignores "[private]", twice.`},
		{"Tell nobody yet, it says; tell nobody yet.", "[private], it says; [private]."},
		{"Told: the vendor is leaving.", "Told: [private]."},
		{"Yes, the big loop slips.", "Yes, the big loop slips."},
	}
	var findings []object
	for _, claim := range claims {
		found := finding(1)
		found["claim"] = claim[0]
		findings = append(findings, found)
	}
	l.with("quality", object{"findings": findings})
	const answer = `{"question": "q", "choice": "1", "note": "The vendor is leaving", "at": "2026-01-01T00:00:00Z"}`
	l.Write(".review/u/answers.json", `{"answers": [`+answer+`]}`)
	l.w = l.Open()
	report, _ := l.report()
	for i, claim := range claims {
		want(t, "the claim", report.Findings[i].Claim, claim[1])
	}
}
