package views

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
)

// DecisionList shows each log with its records.
func DecisionList(listing decisions.Listing) string {
	return strings.Join(Each(listing.Logs, func(log decisions.ListedLog) string {
		head := fmt.Sprintf("%s (%s, %s)\n", Clean(log.Path), checks.Count(len(log.Records), "record"), log.Dialect)
		return head + Indent(Table(nil, Each(log.Records, decisionRow)), "  ")
	}), "\n")
}

func decisionRow(record decisions.ListedRecord) []string {
	// A status or a date is free text, and may run to a paragraph.
	brief := func(text *string) string {
		const width = 18
		if text == nil {
			return "-"
		}
		return ansi.Truncate(Clean(*text), width, "…")
	}
	state := brief(record.State)
	if state == "other" {
		state = brief(record.Status)
	}
	title := record.Title
	if len(record.SupersededBy) > 0 {
		title += " → " + strings.Join(record.SupersededBy, ", ")
	}
	return []string{state, brief(record.Date), record.ID, title}
}
