package brain

import (
	"time"

	"brainwatch/checks"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

var promotionLists = checks.Rule{
	Code:     "V-08",
	Severity: checks.Error,
	Summary:  "promoted_to and promoted_at differ in length",
	Why:      "The two lists are read in pairs, a time beside each leaf.",
	Repair:   "Add what is missing from the shorter list, or remove the extra entry.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "promoted_to: [tree/queue/lanes.md, tree/queue/leases.md]\npromoted_at: [2026-05-02]",
		Right: "promoted_to: [tree/queue/lanes.md, tree/queue/leases.md]\npromoted_at: [2026-05-02, 2026-05-09]",
	},
	Check: on(brain.Thread, func(pass *checks.Pass, thread *brain.Document) {
		leaves, times := len(thread.Get("promoted_to").List()), len(thread.Get("promoted_at").List())
		if leaves != times {
			pass.Reportf(thread.LineOf("promoted_at"), "promoted_to has %s, but promoted_at has %s",
				checks.Count(leaves, "path"), checks.Count(times, "time"))
		}
	}),
}

var promotionsDistinct = checks.Rule{
	Code:     "V-17",
	Severity: checks.Error,
	Summary:  "a leaf is in promoted_to twice",
	Why:      "A leaf is promoted once, so a repeat means that the history is damaged, often by a merge.",
	Repair:   "Remove the repeat, and its time from promoted_at.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "promoted_to: [tree/queue/lanes.md, tree/queue/lanes.md]",
		Right: "promoted_to: [tree/queue/lanes.md, tree/queue/leases.md]",
	},
	Check: on(brain.Thread, func(pass *checks.Pass, thread *brain.Document) {
		seen := map[string]int{}
		for _, entry := range thread.Get("promoted_to").List() {
			if line, repeated := seen[brain.Composed(entry.Text)]; repeated && entry.Text != "" {
				pass.Reportf(entry.Line, "%s is promoted again; it is already on line %d", entry.Text, line)
				return
			}
			seen[brain.Composed(entry.Text)] = entry.Line
		}
	}),
}

var promotionsInOrder = checks.Rule{
	Code:     "V-18",
	Severity: checks.Error,
	Summary:  "promoted_at goes back in time",
	Why:      "Promotions are appended as they happen, so the last entry is taken for the latest.",
	Repair:   "Correct the time, or reorder both lists alike.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "promoted_at: [2026-05-09, 2026-05-02]",
		Right: "promoted_at: [2026-05-02, 2026-05-09]",
	},
	Check: on(brain.Thread, func(pass *checks.Pass, thread *brain.Document) {
		var before time.Time
		for _, entry := range thread.Get("promoted_at").List() {
			if at, ok := dates.Parse(entry.Text); ok && at.Before(before) {
				const message = "%s is earlier than the time before it, %s"
				pass.Reportf(entry.Line, message, dates.Format(at), dates.Format(before))
				return
			} else if ok {
				before = at
			}
		}
	}),
}
