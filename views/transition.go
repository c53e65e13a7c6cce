package views

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// Verdict is a pre-flight on one line.
func Verdict(check workspace.Check) string {
	list := func(objections []checks.Objection) string {
		bracketed := Each(objections, func(o checks.Objection) string { return "[" + o.Rule + ": " + o.Message + "]" })
		return strings.Join(bracketed, " ")
	}
	switch {
	case !check.Allowed:
		return Clean("blocked by " + list(check.Blockers))
	case len(check.Warnings) > 0:
		return Clean("allowed, with " + list(check.Warnings))
	}
	return "allowed"
}

// Objections lists blockers or warnings with their offenders.
func Objections(label string, objections []checks.Objection) string {
	var text strings.Builder
	for _, objection := range objections {
		fmt.Fprintf(&text, "%s %s: %s\n", label, objection.Rule, Clean(objection.Message))
		offenders := Each(objection.Offenders, func(m checks.Mention) []string {
			return []string{m.ID, m.Type, m.Status}
		})
		text.WriteString(Indent(Table(nil, offenders), "    "))
	}
	return text.String()
}

// A Transition is a pre-flight with what came of it.
type Transition struct {
	workspace.Check
	Applied bool   `json:"applied"`
	Diff    string `json:"diff"`
}

// NewTransition describes the plan of one transition.
func NewTransition(state *workspace.State, plan workspace.Plan) Transition {
	return Transition{plan.Checks[0], plan.Applied(), Diff(plan.Change, state.Show)}
}
