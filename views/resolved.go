package views

import (
	"strings"

	"brainwatch/checks/workspace"
)

// resolvedFindings is nil for a report that compares nothing, and otherwise a list, however short.
func resolvedFindings(report workspace.Report) []Finding {
	resolved := report.Resolved()
	if resolved == nil {
		return nil
	}
	return append([]Finding{}, NewFindings(resolved.Before, resolved.Findings)...)
}

// resolvedLines names the resolved findings. No line starts with a path, so no tool takes one for a finding.
func resolvedLines(report workspace.Report, ink Ink) string {
	resolved := report.Resolved()
	if resolved == nil {
		return ""
	}
	var text strings.Builder
	for _, finding := range resolved.Findings {
		text.WriteString(ink.paint("32", "resolved:") + " " + Ink(false).line(report.Show(finding.Abs()), finding))
	}
	return text.String()
}
