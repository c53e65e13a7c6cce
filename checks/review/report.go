package review

import (
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/review"
)

// A Report is the record of a unit that may be published. Of what the seats wrote, it takes only claims:
// reports, evidence and authorities are where the directives and the notes of answers get quoted.
type Report struct {
	Unit     string            `json:"unit"`
	State    State             `json:"state"`
	Verdicts []ReportedVerdict `json:"verdicts"`
	Findings []ReportedFinding `json:"findings"`
	Size     review.Node       `json:"size"`
	Stages   []ReportedStage   `json:"stages"`

	Criteria []string `json:"-"`
	Snapshot string   `json:"-"`
	// Errors counts the unit's errors. A file that has one is not reported.
	Errors int `json:"-"`
}

// A ReportedVerdict is what a seat last said of a criterion, which is counted from 1.
type ReportedVerdict struct {
	Criterion int    `json:"criterion"`
	Seat      string `json:"seat"`
	Verdict   string `json:"verdict"`
}

// A ReportedFinding is a finding with the last decision on it. What is not in yet is nil.
type ReportedFinding struct {
	ID          string  `json:"id"`
	Claim       string  `json:"claim"`
	Action      *string `json:"action"`
	Disposition *string `json:"disposition"`
	Closure     *string `json:"closure"`

	Severity string `json:"-"`
	Place    string `json:"-"`
}

// A ReportedStage is a result that is in. Its round is 0 before the first review.
type ReportedStage struct {
	Round int     `json:"round"`
	Stage string  `json:"stage"`
	At    *string `json:"at"`
	// Took runs from the last result of the step before. It is nil if either time is unknown.
	Took *time.Duration `json:"-"`
}

// ReportOf gathers the record of a unit, in whatever state.
func ReportOf(view checks.View, unit string) (Report, error) {
	w, err := knownUnit(view, unit)
	if err != nil {
		return Report{}, err
	}
	report := Report{
		Unit: unit, State: w.State, Size: w.Size, Stages: w.stagesIn(),
		Criteria: w.unit.Get("criteria").Texts(), Snapshot: w.Snapshot, Errors: len(w.Problems),
	}
	report.Verdicts = w.reportedVerdicts(report.Stages)
	report.Findings = w.reportedFindings(report.Stages)
	return report, nil
}

// steps lists the stages of a round in order. Those of one step run side by side.
func (w *walk) steps() [][]string {
	return [][]string{
		{review.GapFinder, review.Soundness}, {review.Implement},
		{review.Amend}, w.seats, {review.Verify}, {review.Fix, review.Roast}, {review.Size},
	}
}

func (w *walk) stagesIn() []ReportedStage {
	stages := []ReportedStage{}
	var latest time.Time
	for round := 0; round <= w.Round; round++ {
		for _, step := range w.steps() {
			began := latest
			for _, name := range step {
				path := fileOf(w.Unit, round, name)
				if !w.read[path] || w.hasError(path) {
					continue
				}
				stage := ReportedStage{Round: round, Stage: name}
				stamp := w.document(path).Get("at")
				at, _ := dates.Parse(stamp.Text)
				if !at.IsZero() {
					stage.At = &stamp.Text
				}
				if !began.IsZero() && !at.Before(began) {
					stage.Took = new(at.Sub(began))
				}
				if at.After(latest) {
					latest = at
				}
				stages = append(stages, stage)
			}
		}
	}
	return stages
}

func (w *walk) reportedVerdicts(stages []ReportedStage) []ReportedVerdict {
	last := map[string][]review.Node{}
	for _, stage := range stages {
		result := w.document(fileOf(w.Unit, stage.Round, stage.Stage))
		if !result.HardFlagged() { // its shape was never checked
			last[stage.Stage] = result.Get("verdicts").Items
		}
	}
	verdicts := []ReportedVerdict{}
	for _, seat := range w.seats {
		for _, verdict := range last[seat] {
			criterion := verdict.Get("criterion").Int()
			verdicts = append(verdicts, ReportedVerdict{criterion, seat, verdict.Get("verdict").Text})
		}
	}
	slices.SortStableFunc(verdicts, func(a, b ReportedVerdict) int { return a.Criterion - b.Criterion })
	return verdicts
}

func (w *walk) reportedFindings(stages []ReportedStage) []ReportedFinding {
	private := w.privateWords()
	findings := []ReportedFinding{}
	for _, stage := range stages {
		for i := 0; w.findings[findingID(stage.Round, stage.Stage, i)].Exists(); i++ {
			findings = append(findings, w.reportedFinding(findingID(stage.Round, stage.Stage, i), private))
		}
	}
	return findings
}

func (w *walk) reportedFinding(id string, private phrases) ReportedFinding {
	finding := w.findings[id]
	reported := ReportedFinding{
		ID: id, Claim: private.withhold(finding.Get("claim").Text),
		Severity: finding.Get("severity").Text, Place: finding.Get("file").Text,
	}
	if line := finding.Get("line"); line.Exists() {
		reported.Place += ":" + line.Text
	}
	if decided := w.decisionsOn(id); len(decided) > 0 {
		last := decided[len(decided)-1]
		reported.Action = textOrNil(last.Get("action"))
		reported.Disposition = textOrNil(last.disposition.Get("disposition"))
		reported.Closure = textOrNil(last.closure.Get("verdict"))
	}
	return reported
}

func textOrNil(node review.Node) *string {
	if !node.Exists() {
		return nil
	}
	return &node.Text
}
