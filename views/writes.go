package views

import (
	"fmt"
	"slices"
	"strconv"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
	"brainwatch/model/store"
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
	write := Write{OK: refusal == nil, Applied: plan.Applied(), Files: []string{}, Remarks: append([]string{}, plan.Remarks...), Findings: []Finding{}}
	if refusal != nil {
		write.Reason, write.Findings = &refusal.Message, NewFindings(state, refusal.Findings)
		return write
	}
	if write.Summary = plan.Entry.Summary; plan.Idle() {
		write.Summary = "nothing to change"
	}
	if plan.Applied() {
		write.Entry = &plan.Entry.ID
	}
	write.Files, write.Diff = Each(plan.Change.Paths(), state.Show), Diff(plan.Change, state.Show)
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
	return fmt.Sprintf("%s. `brainwatch undo %d` takes it back.\n", Clean(plan.Entry.Summary), plan.Entry.ID)
}

// A HistoryEntry is an entry of the ledger in JSON.
type HistoryEntry struct {
	ID       int      `json:"id"`
	Time     string   `json:"time"`
	Actor    string   `json:"actor"`
	Kind     string   `json:"kind"`
	Summary  string   `json:"summary"`
	Reason   *string  `json:"reason"`
	Files    []string `json:"files"`
	UndoneBy *int     `json:"undone_by"`
}

// History is the answer of history, the newest entry first.
type History struct {
	Entries []HistoryEntry `json:"entries"`
}

// NewHistory lists the newest entries of a ledger, or all for a limit of 0.
func NewHistory(ledger store.Ledger, limit int) History {
	undone := ledger.Undone()
	if limit > 0 {
		ledger = ledger[max(0, len(ledger)-limit):]
	}
	entries := Each(ledger, func(entry store.Entry) HistoryEntry {
		shown := HistoryEntry{
			ID: entry.ID, Time: dates.Format(entry.Time), Actor: entry.Actor, Kind: entry.Kind, Summary: entry.Summary,
			Reason: OrNull(entry.Reason), Files: Each(entry.Files, func(file store.FileRecord) string { return file.Path }),
		}
		shown.Files = append(shown.Files, Each(entry.Moves, func(move store.MoveRecord) string { return move.To })...)
		if by, ok := undone[entry.ID]; ok {
			shown.UndoneBy = &by
		}
		return shown
	})
	slices.Reverse(entries)
	return History{entries}
}

// Human is the history as a table.
func (h History) Human() string {
	if len(h.Entries) == 0 {
		return "Nothing has been written here yet.\n"
	}
	return Table([]string{"ENTRY", "WHEN", "WHO", "KIND", "WHAT"}, Each(h.Entries, func(entry HistoryEntry) []string {
		what := entry.Summary
		if entry.Reason != nil {
			what += " — " + *entry.Reason
		}
		if entry.UndoneBy != nil {
			what += fmt.Sprintf(" (undone by %d)", *entry.UndoneBy)
		}
		return []string{strconv.Itoa(entry.ID), entry.Time, entry.Actor, entry.Kind, what}
	}))
}
