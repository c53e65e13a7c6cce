package workspace

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// A Resolution is the findings that a change did away with.
type Resolution struct {
	// Before is the state that had them, and that knows their hints.
	Before   *State
	Findings []checks.Finding
}

// Resolved is nil unless the report is that of a Comparison.
func (r Report) Resolved() *Resolution { return r.resolution }

// Report narrows the report of the later side to the findings that are new, and adds those that were resolved.
func (c *Comparison) Report(selection Selection) (Report, error) {
	report, err := c.After.Report(selection)
	if err != nil {
		return report, err
	}
	// A baseline only counts findings of one identity, so which of them it has left does not matter.
	left := countBy(report.Selected, checks.Finding.Identity)
	report.Selected = nil
	for _, finding := range AtLeast(selection.Severity, c.New()) {
		if left[finding.Identity()] > 0 {
			left[finding.Identity()]--
			report.Selected = append(report.Selected, finding)
		}
	}
	outside := func(f checks.Finding) bool { return report.Below != "" && !model.Within(report.Below, f.Abs()) }
	resolved := slices.DeleteFunc(slices.Clone(AtLeast(selection.Severity, c.Resolved())), outside)
	after := *c.After
	after.resolution = &Resolution{Before: c.Before, Findings: resolved}
	report.State = &after
	return report, nil
}

// ReportOn reports on the working tree or the index, and with Span.Since only on what is new there.
func (w *Workspace) ReportOn(span Span, selection Selection) (report Report, err error) {
	var state *State
	var reportOn func(Selection) (Report, error)
	switch span {
	case Span{}:
		state = w.Settle()
		reportOn = state.Report
	case Span{Staged: true}:
		state, err = w.Staged()
		reportOn = state.Report
	default:
		comparison, err := w.Compare(span)
		if err != nil {
			return report, err
		}
		state, reportOn = comparison.After, comparison.Report
	}
	if err == nil {
		err = state.Usable()
	}
	if err != nil {
		return report, err
	}
	return reportOn(selection)
}
