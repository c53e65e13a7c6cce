package decisions

import (
	"regexp"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/decisions"
	"brainwatch/model/front"
)

// The files of the rules' examples.
const (
	olderExample = "docs/adr/0001-poll-for-jobs.md"
	newerExample = "docs/adr/0002-use-a-queue.md"
)

var readable = checks.Rule{
	Code:     "D-01",
	Severity: checks.Warning,
	Summary:  "a record's frontmatter does not parse",
	Why:      "Site generators drop such a page, or stop. Its `key: value` lines are still read here.",
	Repair:   "Repair the YAML on that line.",
	Fix:      "Quotes the value, if that is enough.",
	Example: checks.Example{
		File: newerExample, Wrong: "title: Jobs: use a queue", Right: `title: "Jobs: use a queue"`,
	},
	Check: checks.Together(
		checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
			reportFault(pass, record.Path, record.Fault)
		}),
		checks.OnDocuments(func(pass *checks.Pass, index *decisions.Index) {
			reportFault(pass, index.Path, index.Fault)
		}),
	),
}

func reportFault(pass *checks.Pass, path string, fault *front.Fault) {
	if fault != nil {
		fields.ReportFault(pass, front.Markdown, path, fault)
	}
}

var digitsAndHyphens = regexp.MustCompile(`^-*\d[\d-]*$`)

var realDate = checks.Rule{
	Code:     "D-10",
	Severity: checks.Warning,
	Summary:  "a record's date is written in digits, but is no date",
	Why:      "Tools that sort a log by date misplace the record, or refuse it.",
	Repair:   "Write the day as YYYY-MM-DD, or the month as YYYY-MM.",
	Example:  checks.Example{File: olderExample, Wrong: "Date: 2026-02-30", Right: "Date: 2026-02-28"},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		for _, date := range record.Dates {
			if digitsAndHyphens.MatchString(date.Text) && !isDayOrMonth(date.Text) {
				pass.Reportf(date.Line, "the date %q is no real YYYY-MM-DD or YYYY-MM", date.Text).About(date.Text)
			}
		}
	}),
}

func isDayOrMonth(text string) bool {
	return slices.ContainsFunc([]string{time.DateOnly, "2006-01"}, func(layout string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	})
}

var statusesAgree = checks.Rule{
	Code:     "D-11",
	Severity: checks.Warning,
	Summary:  "two statuses of one record disagree",
	Why:      "Tools read one of them and people the other, so they differ on whether the decision holds.",
	Repair:   "Give both the status that is true, or keep only one.",
	Example: checks.Example{
		File:  olderExample,
		Wrong: "Status: Proposed\n\n## Status\n\nAccepted", Right: "Status: Accepted\n\n## Status\n\nAccepted",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		var first decisions.Status
		for _, status := range record.Statuses {
			switch {
			case status.State == decisions.Other:
			case first.State == "":
				first = status
			case status.State != first.State:
				const differs = "this status means %s, but the one on line %d means %s"
				pass.Reportf(status.Line, differs, status.State, first.Line, first.State)
				return
			}
		}
	}),
}
