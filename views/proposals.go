package views

import (
	"cmp"
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// A Proposal is an offer in JSON.
type Proposal struct {
	ID       string           `json:"id"`
	Source   string           `json:"source"`
	Type     string           `json:"type"`
	From     string           `json:"from"`
	To       string           `json:"to"`
	Rule     string           `json:"rule"`
	Reason   string           `json:"reason"`
	Evidence []string         `json:"evidence"`
	Clean    bool             `json:"clean"`
	Review   []checks.Review  `json:"review"`
	Check    *workspace.Check `json:"check"`
}

// NewProposal describes an offer.
func NewProposal(offer workspace.Offer) Proposal {
	return Proposal{
		ID: offer.Artifact.ID, Source: offer.Artifact.Source, Type: offer.Artifact.Type, From: offer.Artifact.Status, To: offer.To,
		Rule: offer.Rule, Reason: offer.Reason, Evidence: Each(offer.Evidence, func(a checks.Artifact) string { return a.ID }),
		Clean: offer.Clean(), Review: append([]checks.Review{}, offer.Review...), Check: offer.Check,
	}
}

// A Reconciliation is the answer of reconcile.
type Reconciliation struct {
	Applied   []Proposal `json:"applied"`
	Proposals []Proposal `json:"proposals"`
	Declined  []Proposal `json:"declined"`
}

// NewReconciliation sorts offers by what became of them.
func NewReconciliation(offers, applied []workspace.Offer) Reconciliation {
	sorted := Reconciliation{Applied: Each(applied, NewProposal), Proposals: []Proposal{}, Declined: []Proposal{}}
	done := map[string]bool{}
	for _, offer := range applied {
		done[offer.Key] = true
	}
	for _, offer := range offers {
		if offer.Declined != nil {
			sorted.Declined = append(sorted.Declined, NewProposal(offer))
		} else if !done[offer.Key] {
			sorted.Proposals = append(sorted.Proposals, NewProposal(offer))
		}
	}
	return sorted
}

func (p Proposal) headline() string {
	return Clean(fmt.Sprintf("%s (%s): %s → %s", p.ID, p.Type, p.From, p.To))
}

// Human lists the proposals, and those of touched that have none.
func (r Reconciliation) Human(touched []checks.Artifact) string {
	var text strings.Builder
	covered := map[string]bool{}
	brief := func(proposals []Proposal) string {
		return strings.Join(Each(proposals, func(p Proposal) string { covered[p.ID] = true; return "- " + p.headline() + "\n" }), "")
	}
	if len(r.Applied) > 0 {
		fmt.Fprintf(&text, "APPLIED (%d)\n%s\n", len(r.Applied), brief(r.Applied))
	}
	fmt.Fprintf(&text, "PROPOSED TRANSITIONS (%d)\n", len(r.Proposals))
	for i, proposal := range r.Proposals {
		covered[proposal.ID] = true
		review := strings.Join(Each(proposal.Review, func(r checks.Review) string { return string(r) }), ", ")
		fmt.Fprintf(&text, "\n%d. %s\n   reason: %s\n   check: %s\n   evidence: %s\n   review: %s\n", i+1, proposal.headline(),
			Clean(proposal.Reason), Verdict(*proposal.Check), Clean(cmp.Or(strings.Join(proposal.Evidence, ", "), "none")),
			cmp.Or(review, "none; it is clean, so --apply applies it"))
	}
	if len(r.Declined) > 0 {
		fmt.Fprintf(&text, "\nDECLINED (%d)\n%s", len(r.Declined), brief(r.Declined))
	}
	if touched != nil {
		text.WriteString("\nNO ACTION NEEDED\n")
	}
	for _, artifact := range touched {
		if !covered[artifact.ID] {
			fmt.Fprintf(&text, "- %s: no rule moves this %s\n", Clean(artifact.ID), Clean(strings.TrimSpace(artifact.Status+" "+artifact.Type)))
		}
	}
	return text.String()
}

// Verdict is a pre-flight on one line.
func Verdict(check workspace.Check) string {
	list := func(objections []checks.Objection) string {
		return strings.Join(Each(objections, func(o checks.Objection) string { return "[" + o.Rule + ": " + o.Message + "]" }), " ")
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
		text.WriteString(Indent(Table(nil, Each(objection.Offenders, func(m checks.Mention) []string { return []string{m.ID, m.Type, m.Status} })), "    "))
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
