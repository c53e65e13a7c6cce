package views

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// Ink colours text for a terminal. The zero value leaves it plain.
type Ink bool

func (i Ink) paint(code, text string) string {
	if !i {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

var severityColours = map[checks.Severity]string{checks.Error: "1;31", checks.Warning: "1;33", checks.Note: "36"}

func (i Ink) line(path string, finding checks.Finding) string {
	label := "[" + Clean(finding.Code) + "]"
	if finding.Severity != checks.Error {
		label += " " + string(finding.Severity) + ":"
	}
	place := i.paint("1", fmt.Sprintf("%s:%d:", Clean(path), finding.Line))
	return fmt.Sprintf("%s %s %s\n", place, i.paint(severityColours[finding.Severity], label), Clean(finding.Message))
}

// Findings lists findings by file, each with its fix or else its hint.
func Findings(state *workspace.State, findings []checks.Finding, ink Ink) (text string, fixable int) {
	var lines strings.Builder
	for i, finding := range findings {
		if i > 0 && findings[i-1].Abs() != finding.Abs() {
			lines.WriteByte('\n')
		}
		lines.WriteString(ink.line(state.Show(finding.Abs()), finding))
		if remedy := state.Remedy(finding); remedy.Fix != nil && !finding.FixOnRequest() {
			fixable++
			fmt.Fprintf(&lines, "    %s %s\n", ink.paint("32", "fix:"), Clean(remedy.Fix.Title))
		} else if remedy.Hint != "" {
			fmt.Fprintf(&lines, "    %s\n", ink.paint("2", "hint: "+Clean(remedy.Hint)))
		}
	}
	return lines.String(), fixable
}

// Human is the report of --once.
func Human(report workspace.Report, ink Ink) string {
	text, fixable := Findings(report.State, report.Selected, ink)
	if text != "" {
		text += "\n"
	}
	text += resolvedLines(report, ink)
	if fixable > 0 {
		const advice = "`brainwatch fix` repairs %d of these; `brainwatch explain CODE` says why they matter.\n"
		text += fmt.Sprintf(advice, fixable)
	}
	if names := report.DemotedAmong(report.Selected); len(names) > 0 {
		const notice = "Findings in %s are notes until .brainwatch/config.yaml has `sources: all`, or --source asks.\n"
		text += fmt.Sprintf(notice, strings.Join(names, " and "))
	}
	for _, skip := range skips(report) {
		text += skip.String() + "\n"
	}
	return text + countLine(report)
}

func countLine(report workspace.Report) string {
	summary := Summarise(report)
	errors, warnings := checks.Count(summary.Errors, "error"), checks.Count(summary.Warnings, "warning")
	walked := checks.Count(report.ArtifactCount, "artifact")
	if resolved := report.Resolved(); resolved != nil {
		const counts = "new: %s, %s; resolved: %d (%s walked)\n"
		return fmt.Sprintf(counts, errors, warnings, len(resolved.Findings), walked)
	}
	return fmt.Sprintf("%s, %s (%s walked)\n", errors, warnings, walked)
}

// VerifyTree is the report as the original script prints it, which other scripts read.
func VerifyTree(report workspace.Report, terse bool) string {
	summary := Summarise(report)
	if terse && summary.Passes(true) {
		return ""
	}
	var text strings.Builder
	for _, finding := range report.Selected {
		if finding.Severity != checks.Note {
			text.WriteString(Ink(false).line(finding.File, finding))
		}
	}
	if text.Len() > 0 {
		text.WriteByte('\n')
	}
	const counts = "%d errors, %d warnings (%d artifacts walked)\n"
	fmt.Fprintf(&text, counts, summary.Errors, summary.Warnings, report.ArtifactCount)
	return text.String()
}
