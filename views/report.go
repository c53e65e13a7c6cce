package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

// A Finding is a finding in JSON.
type Finding struct {
	Code       string          `json:"code"`
	Severity   checks.Severity `json:"severity"`
	Source     string          `json:"source"`
	File       string          `json:"file"`
	Path       string          `json:"path"`
	Line       int             `json:"line"`
	Message    string          `json:"message"`
	ArtifactID *string         `json:"artifact_id"`
	Hint       string          `json:"hint"`
	Fix        *string         `json:"fix"`
}

// NewFinding adds the hint and the fix.
func NewFinding(state *workspace.State, finding checks.Finding) Finding {
	remedy := state.Remedy(finding)
	shown := Finding{
		Code: finding.Code, Severity: finding.Severity, Source: finding.Source, File: finding.File, Path: state.Show(finding.Abs()),
		Line: finding.Line, Message: finding.Message, ArtifactID: OrNull(finding.ArtifactID), Hint: remedy.Hint,
	}
	if remedy.Fix != nil {
		shown.Fix = &remedy.Fix.Title
	}
	return shown
}

// NewFindings is NewFinding for a list.
func NewFindings(state *workspace.State, findings []checks.Finding) []Finding {
	return Each(findings, func(finding checks.Finding) Finding { return NewFinding(state, finding) })
}

// GravestFirst returns errors, then warnings, then notes, each in the order given.
func GravestFirst(findings []checks.Finding) []checks.Finding {
	order := []checks.Severity{checks.Error, checks.Warning, checks.Note}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b checks.Finding) int {
		return slices.Index(order, a.Severity) - slices.Index(order, b.Severity)
	})
}

// A Report is the verdict in JSON.
type Report struct {
	OK            bool      `json:"ok"`
	Errors        []Finding `json:"errors"`
	Warnings      []Finding `json:"warnings"`
	Notes         []Finding `json:"notes"`
	Summary       Summary   `json:"summary"`
	ArtifactCount int       `json:"artifact_count"`
	Skipped       []Skip    `json:"skipped,omitempty"`
	// Interrupted is set while a write is pending.
	Interrupted *Interruption `json:"interrupted,omitempty"`
}

// A Skip is something that was not checked.
type Skip struct {
	Source *string `json:"source"`
	Path   string  `json:"path"`
	Reason string  `json:"reason"`
}

func (s Skip) String() string { return Clean(s.Path + ": " + s.Reason) }

func skips(report workspace.Report) []Skip {
	return Each(report.Omissions(), func(omission workspace.Omission) Skip {
		return Skip{OrNull(omission.Source), report.Show(omission.Path), omission.Reason}
	})
}

// Summary counts findings.
type Summary struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
}

// Summarise counts the findings of a report.
func Summarise(report workspace.Report) Summary {
	return Summary{report.Count(checks.Error), report.Count(checks.Warning), report.Count(checks.Note)}
}

// Passes reports whether the findings allow an exit status of 0.
func (s Summary) Passes(warningsAsErrors bool) bool {
	return s.Errors == 0 && (s.Warnings == 0 || !warningsAsErrors)
}

// NewReport sorts findings by severity.
func NewReport(report workspace.Report, warningsAsErrors bool) Report {
	shown := Report{Errors: []Finding{}, Warnings: []Finding{}, Notes: []Finding{}, Summary: Summarise(report), ArtifactCount: report.ArtifactCount}
	lists := map[checks.Severity]*[]Finding{checks.Error: &shown.Errors, checks.Warning: &shown.Warnings, checks.Note: &shown.Notes}
	for _, finding := range report.Selected {
		*lists[finding.Severity] = append(*lists[finding.Severity], NewFinding(report.State, finding))
	}
	shown.OK = shown.Summary.Passes(warningsAsErrors)
	shown.Skipped, shown.Interrupted = skips(report), NewInterruption(report.State)
	return shown
}

// caveats says, a sentence each, why the findings may not be the whole truth.
func caveats(report workspace.Report) []string {
	sentences := Each(skips(report), Skip.String)
	if interruption := NewInterruption(report.State); interruption != nil {
		sentences = append(sentences, interruption.String())
	}
	return sentences
}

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
		if remedy := state.Remedy(finding); remedy.Fix != nil {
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
	if fixable > 0 {
		text += fmt.Sprintf("`brainwatch fix` repairs %d of these; `brainwatch explain CODE` says why they matter.\n", fixable)
	}
	for _, skip := range skips(report) {
		text += skip.String() + "\n"
	}
	return text + countLine(report)
}

func countLine(report workspace.Report) string {
	summary := Summarise(report)
	return fmt.Sprintf("%s, %s (%s walked)\n",
		checks.Count(summary.Errors, "error"), checks.Count(summary.Warnings, "warning"), checks.Count(report.ArtifactCount, "artifact"))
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
	fmt.Fprintf(&text, "%d errors, %d warnings (%d artifacts walked)\n", summary.Errors, summary.Warnings, report.ArtifactCount)
	return text.String()
}

var (
	annotationData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	annotationLevels   = map[checks.Severity]string{checks.Error: "error", checks.Warning: "warning", checks.Note: "notice"}
)

// GitHub writes a workflow command for each finding, which GitHub shows as an annotation. It shows
// only ten of a level, so each message has its place for those who read the log, and the count ends it.
func GitHub(report workspace.Report) string {
	var text strings.Builder
	top := report.Top()
	for _, finding := range report.Selected {
		path := model.Relative(top, finding.Abs())
		properties, place := "file="+annotationProperty.Replace(CleanLines(path)), Clean(path)
		if finding.Line > 0 {
			properties += fmt.Sprintf(",line=%d", finding.Line)
			place += fmt.Sprintf(":%d", finding.Line)
		}
		message := strings.TrimSpace(place + ": " + finding.Message + "\n" + report.Remedy(finding).Hint)
		fmt.Fprintf(&text, "::%s %s,title=%s::%s\n", annotationLevels[finding.Severity], properties,
			annotationProperty.Replace(Clean(finding.Code)), annotationData.Replace(CleanLines(message)))
	}
	for _, caveat := range caveats(report) {
		fmt.Fprintf(&text, "::notice title=brainwatch::%s\n", annotationData.Replace(Clean(caveat)))
	}
	return text.String() + countLine(report)
}

// A Rule is a rule in JSON.
type Rule struct {
	Code     string          `json:"code"`
	Severity checks.Severity `json:"severity"`
	Summary  string          `json:"summary"`
	Why      string          `json:"why"`
	Repair   string          `json:"repair"`
	Fix      *string         `json:"fix"`
}

// NewRule leaves out the rule's function.
func NewRule(rule checks.Rule) Rule {
	return Rule{rule.Code, rule.Severity, rule.Summary, rule.Why, rule.Repair, OrNull(rule.Fix)}
}

// Explain says what a rule is about.
func Explain(rule checks.Rule) string {
	return fmt.Sprintf("%s (%s): %s\n\nWhy:    %s\nRepair: %s\nFix:    %s\n",
		rule.Code, rule.Severity, rule.Summary, rule.Why, rule.Repair, cmp.Or(rule.Fix, "None; this one takes a person."))
}
