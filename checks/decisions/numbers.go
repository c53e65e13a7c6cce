package decisions

import (
	"fmt"
	"regexp"
	"strconv"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/decisions"
)

var uniqueNumbers = checks.Rule{
	Code:     "D-02",
	Severity: checks.Error,
	Summary:  "two records have the same number",
	Why:      "Two branches that each take the next number merge cleanly, and the number then names neither record.",
	Repair:   "Give one of them a free number with `brainwatch decisions renumber ID`.",
	Example:  checks.Example{Wrong: "docs/adr/0002-weigh-jobs.md", Right: "docs/adr/0003-weigh-jobs.md"},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		if !record.Numbered {
			return
		}
		holders := checks.Find[*decisions.Record](pass.View, decisions.NumberKey(record.Number))
		if first := inSeries(holders, record.Series())[0]; first.Path != record.Path {
			const advice = "Decide which keeps it. To give this one the next number: brainwatch decisions renumber %s"
			report := pass.Reportf(1, "the number %d is also that of %s", record.Number, first.Path)
			report.Hint(advice, argumentFor(record))
		}
	}),
}

var plainWord = regexp.MustCompile(`^\w[\w.-]*$`)

// argumentFor is a record's id, or a placeholder where a shell would not take the id as one plain word.
func argumentFor(record *decisions.Record) string {
	if plainWord.MatchString(record.ID) {
		return record.ID
	}
	return "ID"
}

func fromWorkspace(view checks.View, at string) string {
	return model.Relative(view.Site().Workspace, view.Abs(at))
}

var titleNumber = checks.Rule{
	Code:     "D-03",
	Severity: checks.Warning,
	Summary:  "the number in a record's title is not its file's",
	Why:      "People cite the number that they read, and so name another record.",
	Repair:   "Give the title the number of the file.",
	Fix:      "Writes the file's number, at the title's width.",
	Example:  checks.Example{File: olderExample, Wrong: "# 4. Poll for jobs", Right: "# 1. Poll for jobs"},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		title := record.Title
		written, err := strconv.Atoi(title.Digits)
		if err != nil || !record.Numbered || written == record.Number {
			return
		}
		digits := fmt.Sprintf("%0*d", paddingOf(title.Digits), record.Number)
		action := fmt.Sprintf("change the title's number from %q to %q", title.Digits, digits)
		const differs = "the title's number is %q, but the file's is %d"
		report := pass.Reportf(title.Line, differs, title.Digits, record.Number)
		report.Fix(*checks.ReplaceFix(action, record.Path, title.DigitsSpan, digits))
	}),
}
