package kinds

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/nearest"
)

var knownStatus = checks.Rule{
	Code:     "S-06",
	Severity: checks.Error,
	Summary:  "the status is not among the kind's moves",
	Why:      "No move leads on from it, and no gate accepts it.",
	Repair:   "Use one of the listed statuses, or add this one to the kind's `moves`.",
	Fix:      "Sets the one status within two edits, case ignored.",
	Example:  checks.Example{File: laterExample, Wrong: "status: reviw", Right: "status: review"},
	Masks:    true,
	Check: onSound(func(pass *checks.Pass, document *kinds.Document) {
		if !hasUnknownStatus(document) {
			return
		}
		value, known := document.StatusValue(), document.Kind.Status.Names()
		report := pass.Reportf(value.Line, "%s is %q, not %s", value.Key, value.Shown(), checks.OneOf(known))
		report.About(value.Key)
		if meant, ok := nearest.Only(value.Text, known); ok && value.Kind == front.Scalar {
			report.Fix(*fields.SetFix(document.Path, value.Key, meant))
		}
	}),
}

func lacksStatus(document *kinds.Document) bool { return !document.StatusValue().IsSet() }

func hasUnknownStatus(document *kinds.Document) bool {
	return document.Kind.Status != nil && !document.HasStatus && !lacksStatus(document)
}

var gatesMet = checks.Rule{
	Code:     "S-07",
	Severity: checks.Warning,
	Summary:  "an artifact holds a status whose gate is not met",
	Why:      "The status was set by hand, or what it rests on has moved since.",
	Repair:   "Move the artifacts that it names on, or take this one's status back.",
	Example:  checks.Example{File: laterExample, Wrong: "status: accepted", Right: "status: review"},
	Check: onSound(func(pass *checks.Pass, document *kinds.Document) {
		if unmet := unmetGates(pass.View, document); len(unmet) > 0 {
			value := document.StatusValue()
			pass.Reportf(value.Line, "%s is %q, so %s", value.Key, document.Status, strings.Join(unmet, "; and "))
		}
	}),
}

// unmetGates has a sentence for each gate of the present status. It passes over what S-01, S-04 and S-06 report.
func unmetGates(view checks.View, document *kinds.Document) []string {
	if !document.HasStatus {
		return nil
	}
	var unmet []string
	for _, gate := range document.Kind.Status.GatesOf(document.Status) {
		var offenders []string
		for _, edge := range document.Edges {
			if edge.Key != gate.Key {
				continue
			}
			target := resolve(view, document, edge)
			if target == nil || target.Fault != nil || hasUnknownStatus(target) {
				continue
			}
			offender := target.ID + " is " + cmp.Or(target.Status, "without a status")
			passes := target.HasStatus && slices.Contains(gate.In, target.Status)
			if !passes && !slices.Contains(offenders, offender) {
				offenders = append(offenders, offender)
			}
		}
		if len(offenders) > 0 {
			const shut = "all that %s names must be %s, but %s"
			unmet = append(unmet, fmt.Sprintf(shut, gate.Key, checks.OneOf(gate.In), checks.Some(offenders)))
		}
	}
	return unmet
}
