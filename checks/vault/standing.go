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
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		var reasons []string
		for _, gate := range gatesTo(document, status(document.Status), blockers) {
			offenders := slices.DeleteFunc(gate.offenders(pass.View, document), func(offender *vault.Document) bool {
				return !hasKnownStatus(offender) || document.Type == vault.Decision && (offender.Type != vault.Design || is(offender, superseded))
			})
			if len(offenders) > 0 {
				reasons = append(reasons, gate.complaint+": "+checks.Some(namesOf(offenders)))
			}
		}
		if len(reasons) > 0 {
			pass.Reportf(document.Get("status").Line, "status is %q, but %s", document.Status, strings.Join(reasons, "; "))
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
	Check: onSound(func(pass *checks.Pass, synthesis *vault.Document) {
		if synthesis.Type != vault.Synthesis {
			return
		}
		cited := targets(pass.View, synthesis, "cites")
		var uncited []*vault.Document
		for _, inquiry := range targets(pass.View, synthesis, "inquiry") {
			uncited = append(uncited, only(sources(pass.View, inquiry, "inquiry"), vault.Exploration, submitted)...)
		}
		names := namesOf(slices.DeleteFunc(uncited, func(exploration *vault.Document) bool { return slices.Contains(cited, exploration) }))
		if len(names) == 0 {
			return
		}
		title, step := "cite "+checks.Some(names), fields.Append("cites", names...)
		if !synthesis.Has("cites") {
			if placeholder := synthesis.Get("cites").Text; placeholder != "" {
				title += " in place of " + placeholder
			}
			step = func(d front.Dialect, data []byte) ([]byte, error) { return d.SetList(data, "cites", names) }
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
	Check: onSound(func(pass *checks.Pass, document *vault.Document) {
		if is(document, superseded, reversed) && hasKnownStatus(document) && !document.Has("superseded_by") &&
			len(sources(pass.View, document, "supersedes")) == 0 && len(pass.Lookup(vault.UnreadSuccessors)) == 0 {
			pass.Reportf(document.Get("status").Line, "status is %q, but no edge names a successor", document.Status)
		}
	}),
}
