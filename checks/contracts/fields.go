package contracts

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/dates"
)

// The statuses of a record.
const (
	provisional = "provisional"
	established = "established"
)

var requiredFields = checks.Rule{
	Code:     "I-06",
	Severity: checks.Error,
	Summary:  "a required field of a record is missing or empty",
	Why:      "Without its scope, mechanism, evidence and test, nobody can tell whether a change breaks the record.",
	Repair:   "Give the record each of: " + strings.Join(contracts.Required, ", ") + ".",
	Check: onRecords(func(record recordPass) {
		for _, label := range contracts.Required {
			if field := record.Field(label); field == nil {
				record.report(record.Line, label, "%q has no field %s", record.Name, label).Hint("Add a line `**%s:** …`.", label)
			} else if field.Value == "" {
				record.report(field.Line, label, "the field %s is empty", field.Intended).Hint("Write its value; text in a block of code or a comment does not count.")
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
	Check: onRecords(func(record recordPass) {
		if record.Chosen && record.Value(contracts.Renegotiable) != "" {
			record.report(record.Field(contracts.Renegotiable).Line, "", "only a reality-based record can be renegotiable")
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
	Check: onRecords(func(record recordPass) {
		known, status := []string{provisional, established}, record.Field(contracts.Status)
		if status == nil || status.Value == "" || slices.Contains(known, status.Value) {
			return
		}
		report := record.report(status.Line, "", "Status is %q, not %s", status.Value, checks.OneOf(known))
		if lower := strings.ToLower(status.Value); slices.Contains(known, lower) {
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
	Repair:   "Write only a day of the calendar, as YYYY-MM-DD. Text below it joins the value unless a --- line comes between.",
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
	Check: onRecords(func(record recordPass) {
		for i, field := range record.Fields {
			first := slices.IndexFunc(record.Fields, func(other *contracts.Field) bool { return other.Meaning == field.Meaning })
			if first < i && field.Meaning != "" {
				record.report(field.Line, field.Meaning, "%s is given again, which hides the one on line %d", field.Meaning, record.Fields[first].Line)
			}
		}
	}),
}
