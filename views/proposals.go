package views

import (
	"cmp"
	"fmt"
	"slices"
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
		ID:       offer.Artifact.ID,
		Source:   offer.Artifact.Source,
		Type:     offer.Artifact.Type,
		From:     offer.Artifact.Status,
		To:       offer.To,
		Rule:     offer.Rule,
		Reason:   offer.Reason,
		Evidence: Each(offer.Evidence, func(a checks.Artifact) string { return a.ID }),
		Clean:    offer.Clean(),
		Review:   append([]checks.Review{}, offer.Review...),
		Check:    offer.Check,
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

func (p Proposal) details() string {
	review := strings.Join(Each(p.Review, func(r checks.Review) string { return string(r) }), ", ")
	return "reason: " + Clean(p.Reason) + "\n" +
		"check: " + Verdict(*p.Check) + "\n" +
		"evidence: " + Clean(cmp.Or(strings.Join(p.Evidence, ", "), "none")) + "\n" +
		"review: " + cmp.Or(review, "none; it is clean, so --apply applies it") + "\n"
}

func headlines(proposals []Proposal) string {
	return strings.Join(Each(proposals, func(p Proposal) string { return "- " + p.headline() + "\n" }), "")
}

// Human lists the proposals, and those of touched that have none.
func (r Reconciliation) Human(touched []checks.Artifact) string {
	var text strings.Builder
	if len(r.Applied) > 0 {
		fmt.Fprintf(&text, "APPLIED (%d)\n%s\n", len(r.Applied), headlines(r.Applied))
	}
	fmt.Fprintf(&text, "PROPOSED TRANSITIONS (%d)\n", len(r.Proposals))
	for i, proposal := range r.Proposals {
		fmt.Fprintf(&text, "\n%d. %s\n%s", i+1, proposal.headline(), Indent(proposal.details(), "   "))
	}
	if len(r.Declined) > 0 {
		fmt.Fprintf(&text, "\nDECLINED (%d)\n%s", len(r.Declined), headlines(r.Declined))
	}
	if touched != nil {
		text.WriteString("\nNO ACTION NEEDED\n")
	}
	covered := map[string]bool{}
	for _, proposal := range slices.Concat(r.Applied, r.Proposals, r.Declined) {
		covered[proposal.ID] = true
	}
	for _, artifact := range touched {
		if !covered[artifact.ID] {
			what := strings.TrimSpace(artifact.Status + " " + artifact.Type)
			fmt.Fprintf(&text, "- %s: no rule moves this %s\n", Clean(artifact.ID), Clean(what))
		}
	}
	return text.String()
}
