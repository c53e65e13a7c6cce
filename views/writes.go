package views

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// A Write is a plan in JSON.
type Write struct {
	OK      bool `json:"ok"`
	Applied bool `json:"applied"`
	// Entry is the argument of undo.
	Entry   *int     `json:"entry"`
	Summary string   `json:"summary"`
	Files   []string `json:"files"`
	Diff    string   `json:"diff"`
	Remarks []string `json:"remarks"`
	// Reason and Findings say why a write was refused.
	Reason   *string   `json:"reason"`
	Findings []Finding `json:"findings"`
}

// NewWrite describes a plan, and its refusal if there was one.
func NewWrite(state *workspace.State, plan workspace.Plan, refusal *checks.Refusal) Write {
	write := Write{
		OK:       refusal == nil,
		Applied:  plan.Applied(),
		Files:    []string{},
		Remarks:  append([]string{}, plan.Remarks...),
		Findings: []Finding{},
	}
	if refusal != nil {
		write.Reason, write.Findings = &refusal.Message, NewFindings(state, refusal.Findings)
		return write
	}
	write.Summary = plan.Entry.Summary
	if plan.Idle() {
		write.Summary = "nothing to change"
	}
	if plan.Applied() {
		write.Entry = &plan.Entry.ID
	}
	write.Files = Each(plan.Change.Paths(), state.Show)
	write.Diff = Diff(plan.Change, state.Show)
	return write
}

// Done says what a write did, and how to take it back.
func Done(plan workspace.Plan) string {
	switch {
	case !plan.Applied():
		return "Nothing to change.\n"
	case plan.Entry.Undoes != 0:
		return fmt.Sprintf("%s. `brainwatch undo %d` does it again.\n", Clean(plan.Entry.Summary), plan.Entry.ID)
	}
	return fmt.Sprintf("%s `brainwatch undo %d` takes it back.\n", asSentence(plan.Entry.Summary), plan.Entry.ID)
}

// asSentence adds a full stop, unless the text ends in a title that has its own mark.
func asSentence(text string) string {
	if strings.TrimRight(text, ".?!") == text {
		text += "."
	}
	return Clean(text)
}
