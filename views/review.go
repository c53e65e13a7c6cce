package views

import (
	"fmt"
	"strings"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
)

// A ReviewStatus is a unit's status in JSON. Stored and IDs follow a record.
type ReviewStatus struct {
	review.Status
	Problems []Finding `json:"problems"`
	Stored   *string   `json:"stored,omitempty"`
	IDs      *[]string `json:"ids,omitempty"`
}

// ReviewUnits is the status of every unit.
type ReviewUnits struct {
	Units []ReviewStatus `json:"units"`
}

// NewReviewStatus adds the hints of a unit's problems.
func NewReviewStatus(state *workspace.State, status review.Status) ReviewStatus {
	return ReviewStatus{Status: status, Problems: NewFindings(state, status.Problems)}
}

// NewRecorded is the status after a result, with where that is stored.
func NewRecorded(state *workspace.State, record *review.Record) ReviewStatus {
	status := NewReviewStatus(state, record.After)
	status.Stored = new(state.Show(record.Stored))
	status.IDs = &record.IDs
	return status
}

// Human shows where a unit stands, and what it waits for.
func (s ReviewStatus) Human() string {
	round := fmt.Sprintf("%d, with %d of %d fix passes used", s.Round, s.FixPasses, s.Budget)
	rows := [][]string{{"state", string(s.State)}, {"round", round}, {"snapshot", s.Snapshot}}
	add := func(label string, values []string) {
		if len(values) > 0 {
			rows = append(rows, []string{label, strings.Join(values, ", ")})
		}
	}
	if s.Stored != nil {
		add("file", []string{*s.Stored})
		add("ids", *s.IDs)
	}
	add("next", s.Next)
	add("owed", s.Owed)
	add("approved", s.Approved)
	add("unverified", s.Unverified)
	add("closed", s.Closed)
	for _, question := range s.Questions {
		choices := strings.Join(question.Choices, "|")
		add("question", []string{fmt.Sprintf("%s [%s]: %s", question.ID, choices, question.Text)})
	}
	for _, problem := range s.Problems {
		place := fmt.Sprintf("%s:%d", problem.Path, problem.Line)
		add("problem", []string{fmt.Sprintf("%s: [%s] %s", place, problem.Code, problem.Message)})
	}
	return Clean(s.Unit) + "\n" + Indent(Table(nil, rows), "  ")
}

// Human shows each unit.
func (u ReviewUnits) Human() string {
	if len(u.Units) == 0 {
		return "No unit is under review. `brainwatch review start` begins one.\n"
	}
	return strings.Join(Each(u.Units, ReviewStatus.Human), "\n")
}

// ReviewSize shows a measurement.
func ReviewSize(size review.Size) string {
	rows := [][]string{
		{"code", fmt.Sprintf("+%d -%d", size.CodeAdded, size.CodeDeleted)},
		{"tests", fmt.Sprintf("+%d -%d", size.TestAdded, size.TestDeleted)},
	}
	for _, excluded := range size.Excluded {
		rows = append(rows, []string{"excluded", excluded.Path + " (" + excluded.Reason + ")"})
	}
	if size.Ratio != nil {
		ratio := fmt.Sprintf("%s, to the %d lines of %s", *size.Ratio, *size.SpecLines, *size.SpecPath)
		rows = append(rows, []string{"ratio", ratio})
	}
	return Table(nil, append(rows, []string{"status", size.Status}))
}
