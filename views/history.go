package views

import (
	"fmt"
	"slices"
	"strconv"

	"brainwatch/model/dates"
	"brainwatch/model/store"
)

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
		edited := Each(entry.Files, func(file store.FileRecord) string { return file.Path })
		moved := Each(entry.Moves, func(move store.MoveRecord) string { return move.To })
		shown := HistoryEntry{
			ID:      entry.ID,
			Time:    dates.Format(entry.Time),
			Actor:   entry.Actor,
			Kind:    entry.Kind,
			Summary: entry.Summary,
			Reason:  OrNull(entry.Reason),
			Files:   append(edited, moved...),
		}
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
