package views

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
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
		Code:       finding.Code,
		Severity:   finding.Severity,
		Source:     finding.Source,
		File:       finding.File,
		Path:       state.Show(finding.Abs()),
		Line:       finding.Line,
		Message:    finding.Message,
		ArtifactID: OrNull(finding.ArtifactID),
		Hint:       remedy.Hint,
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
	// Resolved is set with --since.
	Resolved []Finding `json:"resolved,omitzero"`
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
	withSeverity := func(severity checks.Severity) []Finding {
		findings := []Finding{}
		for _, finding := range report.Selected {
			if finding.Severity == severity {
				findings = append(findings, NewFinding(report.State, finding))
			}
		}
		return findings
	}
	summary := Summarise(report)
	return Report{
		OK:            summary.Passes(warningsAsErrors),
		Errors:        withSeverity(checks.Error),
		Warnings:      withSeverity(checks.Warning),
		Notes:         withSeverity(checks.Note),
		Summary:       summary,
		ArtifactCount: report.ArtifactCount,
		Resolved:      resolvedFindings(report),
		Skipped:       skips(report),
		Interrupted:   NewInterruption(report.State),
	}
}

// caveats says, a sentence each, why the findings may not be the whole truth.
func caveats(report workspace.Report) []string {
	sentences := Each(skips(report), Skip.String)
	if interruption := NewInterruption(report.State); interruption != nil {
		sentences = append(sentences, interruption.String())
	}
	return sentences
}
