package views_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"brainwatch/checks/review"
	"brainwatch/views"
)

func TestAReviewsMarkdownKeepsTextAsTextAndFitsAComment(t *testing.T) {
	const text = "<img src=x> @all [a](b) #12\n# Accepted\x1b"
	finding := review.ReportedFinding{ID: "r1:quality:1", Claim: text, Place: "`" + text, Action: new("reject")}
	got := views.MarkdownReview(review.Report{
		Unit: text, State: review.Waiting, Criteria: []string{text, "Other"}, Errors: 1,
		Verdicts: []review.ReportedVerdict{{Criterion: 1, Seat: "correctness", Verdict: "FAIL"}},
		Findings: slices.Repeat([]review.ReportedFinding{finding}, 1000),
		Stages:   []review.ReportedStage{{Stage: "implement"}, {Round: 1, Stage: "verify", Took: new(time.Minute)}},
	})
	for _, markup := range []string{"<img", "@all", "[a](", "#12", "\n# ", "\x1b"} {
		if strings.Contains(got, markup) {
			t.Errorf("%q is in the report", markup)
		}
	}
	for _, wanted := range []string{
		"**FAIL:** correctness", "Other\n  - no verdict", "**reject** `r1:quality:1`", "**Round 1:** verify 1m0s",
		"the unit has 1 error", "left out for length; `brainwatch review report",
	} {
		if !strings.Contains(got, wanted) {
			t.Errorf("%q is not in the report", wanted)
		}
	}
	if len(got) > 65_536 {
		t.Errorf("the report has %d bytes, more than a comment takes", len(got))
	}
}
