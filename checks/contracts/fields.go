package contracts

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/dates"
)

var requiredFields = checks.Rule{
	Code:     "I-06",
	Severity: checks.Error,
	Summary:  "a required field of a record is missing or empty",
	Why:      "Without its scope, mechanism, evidence and test, nobody can tell whether a change breaks the record.",
	Repair:   "Give the record each of: " + strings.Join(contracts.Required, ", ") + ".",
	Example:  contractExample("**Scope:**", "**Scope:** All sends."),
	Check: onRecords(func(record recordPass) {
		for _, label := range contracts.Required {
			switch field := record.Field(label); {
			case field == nil:
				record.report(record.Line, label, "%q has no field %s", record.Name, label).
					Hint("Add a line `**%s:** …`.", label)
			case field.Value == "":
				record.report(field.Line, label, "the field %s is empty", field.Intended).
					Hint("Write its value; text in a block of code or a comment does not count.")
			}
		}
	}),
}

var knownFields = checks.Rule{
	Code:     "I-07",
	Severity: checks.Error,
	Summary:  "a record has an unknown field",
	Why:      "It is most often a slip, and it cuts the value before it short.",
	Repair:   "Use one of the known labels, or drop the emphasis so that the line continues the field above.",
	Fix:      "Takes the one label within two edits that the record lacks.",
	Example:  contractExample("**Scopes:** All sends.", "**Scope:** All sends."),
	Check: onRecords(func(record recordPass) {
		for _, field := range record.Fields {
			if field.Label == field.Intended {
				continue
			}
			report := record.report(field.Line, field.Label, "%q is not a field of a record", field.Label)
			if field.Meaning != "" {
				title := changing("the label", field.Label, field.Intended)
				report.Fix(*checks.ReplaceFix(title, record.file.Path, field.LabelSpan, field.Intended))
			}
		}
	}),
}

var chosenIsFirm = checks.Rule{
	Code:     "I-08",
	Severity: checks.Error,
	Summary:  "a chosen record has Renegotiable at",
	Why:      "That field marks a fact that another party could change; what is chosen can be changed here.",
	Repair:   "Remove the field, or move the record to the reality section.",
	Example:  contractExample(exampleChosen+"\n\n**Renegotiable at:** The next release.", exampleChosen),
	Check: onRecords(func(record recordPass) {
		if record.Chosen && record.Value(contracts.Renegotiable) != "" {
			line := record.Field(contracts.Renegotiable).Line
			record.report(line, "", "only a reality-based record can be renegotiable")
		}
	}),
}

var knownStatus = checks.Rule{
	Code:     "I-09",
	Severity: checks.Error,
	Summary:  "a record's Status is unknown",
	Why:      "Reviewers weigh a record by whether it is provisional or established.",
	Repair:   "Write only `provisional` or `established`.",
	Fix:      "Puts it in lower case.",
	Example:  contractExample("**Status:** done", "**Status:** established"),
	Check: onRecords(func(record recordPass) {
		status := record.Field(contracts.Status)
		if status == nil || status.Value == "" || lifecycle.Has(status.Value) {
			return
		}
		known := checks.OneOf(lifecycle.Statuses())
		report := record.report(status.Line, "", "Status is %q, not %s", status.Value, known)
		if lower := strings.ToLower(status.Value); lifecycle.Has(lower) {
			title := changing("Status", status.Value, lower)
			report.Fix(*checks.ReplaceFix(title, record.file.Path, status.Parts[0].Span, lower))
		}
	}),
}

var refinedDate = checks.Rule{
	Code:     "I-10",
	Severity: checks.Error,
	Summary:  "Last refined is not a date",
	Why:      "Audits start with the records that were refined longest ago.",
	Repair: "Write only a day of the calendar, as YYYY-MM-DD. " +
		"Text below it joins the value unless a --- line comes between.",
	Example: contractExample("**Last refined:** April 2026", "**Last refined:** 2026-04-01"),
	Check: onRecords(func(record recordPass) {
		if field := record.Field(contracts.LastRefined); field != nil && field.Value != "" {
			if _, ok := dates.ParseDay(field.Value); !ok {
				record.report(field.Line, "", "Last refined is %q, which is no date", field.Value)
			}
		}
	}),
}

var repeatedField = checks.Rule{
	Code:     "I-12",
	Severity: checks.Warning,
	Summary:  "a record has a field twice",
	Why:      "Only the last one counts, so the other is not read.",
	Repair:   "Merge the two.",
	Example:  contractExample("**Scope:** TCP sends.\n**Scope:** UDP sends.", "**Scope:** All sends."),
	Check: onRecords(func(record recordPass) {
		firstLine := map[string]int{}
		for _, field := range record.Fields {
			first, repeated := firstLine[field.Meaning]
			if !repeated {
				firstLine[field.Meaning] = field.Line
			} else if field.Meaning != "" {
				const again = "%s is given again, which hides the one on line %d"
				record.report(field.Line, field.Meaning, again, field.Meaning, first)
			}
		}
	}),
}
