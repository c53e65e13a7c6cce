package views

import (
	"fmt"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/review"
)

// The room of each list, in bytes. Together they fit a comment on GitHub.
const (
	verdictsRoom = 14_000
	claimsRoom   = 36_000
	roundsRoom   = 8_000
)

// MarkdownReview is the record of a unit for a pull request.
func MarkdownReview(report review.Report) string {
	text := fmt.Sprintf("## Review of %s: %s\n\n", markdownText(report.Unit), report.State)
	if report.Snapshot != "" {
		text += "Snapshot " + markdownPath(report.Snapshot) + ".\n\n"
	}
	if report.Errors > 0 {
		const incomplete = "**This record may be incomplete:** the unit has %s. See `brainwatch review status`.\n\n"
		text += fmt.Sprintf(incomplete, checks.Count(report.Errors, "error"))
	}
	const whole = "brainwatch review report UNIT --json"
	findings := "None.\n\n"
	if len(report.Findings) > 0 {
		findings = foldedList(Each(report.Findings, markdownClaim), claimsRoom, whole)
	}
	text += markdownSection("Verdicts", foldedList(markdownVerdicts(report), verdictsRoom, whole)) +
		markdownSection("Findings", findings) +
		markdownSection("Size", markdownSize(report)) +
		markdownSection("Time by stage", foldedList(markdownRounds(report.Stages), roundsRoom, whole))
	return strings.TrimSuffix(text, "\n")
}

func markdownVerdicts(report review.Report) []string {
	var entries []string
	for i, criterion := range report.Criteria {
		seats := map[string][]string{}
		for _, verdict := range report.Verdicts {
			if verdict.Criterion == i+1 {
				seats[verdict.Verdict] = append(seats[verdict.Verdict], markdownText(verdict.Seat))
			}
		}
		entry := fmt.Sprintf("**Criterion %d:** %s", i+1, markdownText(criterion))
		for _, verdict := range []string{"FAIL", "AT-RISK", "PASS"} {
			if len(seats[verdict]) > 0 {
				entry += fmt.Sprintf("\n  - **%s:** %s", verdict, strings.Join(seats[verdict], ", "))
			}
		}
		if len(seats) == 0 {
			entry += "\n  - no verdict"
		}
		entries = append(entries, entry)
	}
	return entries
}

func markdownClaim(finding review.ReportedFinding) string {
	var steps []string
	for _, step := range []*string{finding.Action, finding.Disposition, finding.Closure} {
		if step != nil {
			steps = append(steps, *step)
		}
	}
	if len(steps) == 0 {
		steps = []string{"undecided"}
	}
	return fmt.Sprintf("**%s** %s, %s at %s: %s", strings.Join(steps, " → "), markdownPath(finding.ID),
		finding.Severity, markdownPath(finding.Place), markdownText(finding.Claim))
}

func markdownSize(report review.Report) string {
	size := report.Size
	if !size.Exists() {
		return ""
	}
	member := func(key string) string { return markdownText(size.Get(key).Text) }
	text := fmt.Sprintf("Code +%s -%s, tests +%s -%s.",
		member("codeAdded"), member("codeDeleted"), member("testAdded"), member("testDeleted"))
	if ratio := size.Get("ratio").Text; ratio != "" {
		text += fmt.Sprintf(" Code to spec is %s: **%s**.", markdownPath(ratio), member("status"))
	}
	return text + "\n\n"
}

func markdownRounds(stages []review.ReportedStage) []string {
	var entries []string
	for i, stage := range stages {
		text := markdownText(stage.Stage)
		if stage.Took != nil {
			text += " " + stage.Took.Round(time.Second).String()
		}
		switch {
		case i > 0 && stages[i-1].Round == stage.Round:
			entries[len(entries)-1] += ", " + text
		case stage.Round == 0:
			entries = append(entries, "**Before the rounds:** "+text)
		default:
			entries = append(entries, fmt.Sprintf("**Round %d:** %s", stage.Round, text))
		}
	}
	return entries
}
