package vault

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/vault"
)

var earnedStatus = checks.Rule{
	Code:     "K-09",
	Severity: checks.Warning,
	Summary:  "an artifact holds a status that its pre-flight would now refuse",
	Why:      "It was set by hand, or what it rested on has been taken back since.",
	Repair:   "Settle the artifacts that are named, or take the status back.",
	Example: checks.Example{
		File:  "vault/decisions/retry.md",
		Wrong: "status: accepted\nderived_from: [backoff]  # still proposed",
		Right: "status: draft\nderived_from: [backoff]  # still proposed",
	},
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		var reasons []string
		for _, gate := range gatesTo(document, status(document.Status), blockers) {
			offenders := slices.DeleteFunc(gate.offenders(pass.View, document), func(offender *vault.Document) bool {
				isLiveDesign := offender.Type == vault.Design && !is(offender, superseded)
				return !hasKnownStatus(offender) || document.Type == vault.Decision && !isLiveDesign
			})
			if len(offenders) > 0 {
				reasons = append(reasons, gate.message(offenders))
			}
		}
		if len(reasons) > 0 {
			line := document.Get("status").Line
			pass.Reportf(line, "status is %q, but %s", document.Status, strings.Join(reasons, "; "))
		}
	}),
}

var synthesisCites = checks.Rule{
	Code:     "K-10",
	Severity: checks.Warning,
	Summary:  "a synthesis does not cite every submitted exploration",
	Why:      "A view that is not cited may not have been weighed.",
	Repair:   "Take the exploration into account, and add it to cites.",
	Fix:      "Adds them to `cites`.",
	Example: checks.Example{
		File:  "vault/inquiries/dead-letters/synthesis.md",
		Wrong: "cites: [keep-a-month]",
		Right: "cites: [keep-a-month, drop-at-once]",
	},
	Check: onSound(func(pass *checks.Pass, synthesis *vault.Document) {
		if synthesis.Type != vault.Synthesis {
			return
		}
		cited := targets(pass.View, synthesis, "cites")
		var uncited []*vault.Document
		for _, inquiry := range targets(pass.View, synthesis, "inquiry") {
			members := sources(pass.View, inquiry, "inquiry")
			uncited = append(uncited, only(members, vault.Exploration, submitted)...)
		}
		isCited := func(exploration *vault.Document) bool { return slices.Contains(cited, exploration) }
		names := namesOf(slices.DeleteFunc(uncited, isCited))
		if len(names) == 0 {
			return
		}
		title, step := "cite "+checks.Some(names), fields.Append("cites", names...)
		if !synthesis.Has("cites") {
			if placeholder := synthesis.Get("cites").Text; placeholder != "" {
				title += " in place of " + placeholder
			}
			step = fields.SetList("cites", names)
		}
		pass.Reportf(max(synthesis.Get("cites").Line, 1), "cites leaves out %s", checks.Some(names)).
			Fix(*fields.Fix(title, front.Markdown, synthesis.Path, step))
	}),
}

var successorNamed = checks.Rule{
	Code:     "K-11",
	Severity: checks.Warning,
	Summary:  "an artifact is superseded or reversed by nothing",
	Why:      "A reader learns that it no longer holds, but not what holds instead.",
	Repair:   "Set superseded_by here, or supersedes on the successor.",
	Example: checks.Example{
		File:  "vault/briefs/polling.md",
		Wrong: "status: superseded",
		Right: "status: superseded\nsuperseded_by: backoff",
	},
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		if !is(document, superseded, reversed) || !hasKnownStatus(document) || document.Has("superseded_by") {
			return
		}
		if len(sources(pass.View, document, "supersedes")) == 0 && len(pass.Lookup(vault.UnreadSuccessors)) == 0 {
			pass.Reportf(document.Get("status").Line, "status is %q, but no edge names a successor", document.Status)
		}
	}),
}
