package brain

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/nearest"
)

var statusMaturity = checks.Rule{
	Code:     "V-07",
	Severity: checks.Error,
	Summary:  "status and maturity disagree",
	Why: "An active or parked thread is exploring, refining or locking. " +
		"One under review has locked its decisions, and an archived one has no maturity.",
	Repair: "Change maturity to fit the status, or correct the status.",
	Fix:    "Sets the only legal value, or the one within two edits.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "status: active\nmaturity: done",
		Right: "status: active\nmaturity: refining",
	},
	Masks: true,
	Check: on(brain.Thread, func(pass *checks.Pass, thread *brain.Document) {
		if thread.Status.Text != "" && !hasKnownStatus(thread) {
			reportUnknownStatus(pass, thread)
		} else if thread.Status.Text != "" {
			checkMaturity(pass, thread)
		}
	}),
}

func maturitiesOf(thread *brain.Document) []string {
	switch statusOf(thread) {
	case archived:
		return nil
	case inReview:
		return []string{"locking"}
	}
	return maturities
}

func checkMaturity(pass *checks.Pass, thread *brain.Document) {
	maturity, legal := thread.Get("maturity"), maturitiesOf(thread)
	switch {
	case slices.Contains(legal, maturity.Text) || legal == nil && !maturity.IsSet():
		return
	case legal == nil:
		pass.Reportf(maturity.Line, "status is %q, so there must be no maturity", archived).About("maturity").
			Fix(fields.RemoveFix(front.Markdown, thread.Path, "maturity"))
		return
	}
	actual := "but it is missing"
	if maturity.IsSet() {
		actual = fmt.Sprintf("not %q", maturity.Shown())
	}
	const message = "status is %q, so maturity must be %s, %s"
	report := pass.Reportf(thread.LineOf("maturity"), message, thread.Status.Text, checks.OneOf(legal), actual).
		About("maturity")
	meant, ok := nearest.Only(maturity.Shown(), legal)
	if len(legal) == 1 {
		meant, ok = legal[0], true
	}
	if ok {
		report.Fix(*fields.SetFix(thread.Path, "maturity", meant))
	}
}

var parkKeys = []string{"parked_at", "parked_by", "parked_reason"}

var parkFields = checks.Rule{
	Code:     "V-12",
	Severity: checks.Error,
	Summary:  "the park fields do not fit the status",
	Why:      "A parked thread says when, by whom and why; on any other thread those fields tell a story that is over.",
	Repair:   "Give a parked thread parked_at, parked_by and parked_reason, and remove them from any other.",
	Fix:      "Removes the stray fields.",
	Example: checks.Example{
		File:  exampleThread,
		Wrong: "status: active\nparked_by: mira",
		Right: "status: active",
	},
	Check: on(brain.Thread, func(pass *checks.Pass, thread *brain.Document) {
		if !hasKnownStatus(thread) {
			return
		}
		var set, unset []string
		first := 0
		for _, key := range parkKeys {
			if value := thread.Get(key); value.IsSet() {
				set = append(set, key)
				if first == 0 || value.Line < first {
					first = value.Line
				}
			} else if statusOf(thread) == parked {
				unset = append(unset, key)
			}
		}
		switch at := thread.Get("parked_at"); {
		case len(unset) > 0:
			pass.Reportf(thread.Status.Line, "the thread is parked, but lacks %s", strings.Join(unset, ", "))
		case statusOf(thread) == parked:
			if _, ok := dates.Parse(at.Text); !ok {
				pass.Reportf(at.Line, "parked_at is %q, which is no time", at.Text).
					Hint("Write it as 2026-04-22T14:30:00Z.")
			}
		case len(set) > 0:
			strays := strings.Join(set, ", ")
			pass.Reportf(first, "status is %q, so the thread must not have %s", thread.Status.Text, strays).
				Fix(fields.RemoveFix(front.Markdown, thread.Path, set...))
		}
	}),
}
