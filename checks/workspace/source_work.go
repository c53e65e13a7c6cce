package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
)

// RunOnSource runs one of a source's Actions whose steps cover all of its roots, so that none has to be chosen.
func RunOnSource(source, kind string, values checks.Values) Job {
	return Job{func(p *planner) error {
		for _, root := range p.w.roots {
			for _, action := range root.source.Actions {
				if root.source.Name == source && action.Kind == kind {
					return p.act(root.place, action, values)
				}
			}
		}
		return fmt.Errorf("`%s` needs a %s that offers it, and there is none", kind, source)
	}}
}

// Roots returns the same work at each root of the action's source.
func (w work) Roots() []checks.Work {
	var roots []checks.Work
	for _, root := range w.w.roots {
		if root.source == w.at.source {
			roots = append(roots, work{w.planner, root.place})
		}
	}
	return roots
}

// Errors lists those of the root with all steps so far, at the severities that the configuration gives.
func (w work) Errors() []checks.Finding {
	findings := slices.Clone(w.w.config.adjust(w.result(w.at).Findings()))
	return slices.DeleteFunc(findings, func(finding checks.Finding) bool { return finding.Severity != checks.Error })
}

// Summarize replaces the summary of the ledger's entry.
func (w work) Summarize(summary string) { w.plan.Entry.Summary = summary }

// Reconcile applies the source's clean proposals, all or none.
func (w work) Reconcile() (checks.Reconciliation, error) {
	offers := slices.DeleteFunc(w.w.State().proposals(), func(offer Offer) bool {
		return offer.Artifact.Source != w.at.source.Name || offer.Declined != nil
	})
	for i := range offers {
		if _, err := w.tryOffer(&offers[i]); isRace(err) {
			return checks.Reconciliation{}, err
		}
	}
	clean := slices.DeleteFunc(slices.Clone(offers), func(offer Offer) bool { return !offer.Clean() })
	applied, err := w.acceptAllOrNone(clean)
	outcome := checks.Reconciliation{Conflicted: !applied}
	for _, offer := range offers {
		if applied && offer.Clean() {
			outcome.Applied = append(outcome.Applied, offer.Proposal)
		} else {
			waiting := checks.WaitingProposal{Proposal: offer.Proposal, Obstacle: obstacle(offer)}
			outcome.Waiting = append(outcome.Waiting, waiting)
		}
	}
	return outcome, err
}

// acceptAllOrNone leaves the planner as it found it, unless each offer is still clean after those before it.
func (p *planner) acceptAllOrNone(offers []Offer) (bool, error) {
	before, drafted := *p, p.files.Change()
	if err := p.accept(offers, Offer.Clean); err != nil {
		return false, err
	}
	if len(p.plan.Accepted) == len(before.plan.Accepted)+len(offers) {
		p.plan.Entry = before.plan.Entry
		return true, nil
	}
	fresh := p.w.newPlanner(p.now)
	*p = before
	p.files, p.engines, p.own = fresh.files, fresh.engines, fresh.own
	p.unseen = drafted.Paths()
	return false, p.files.Add(drafted)
}

func obstacle(offer Offer) string {
	var reasons []string
	for _, objection := range slices.Concat(offer.Check.Blockers, offer.Check.Warnings) {
		reasons = append(reasons, objection.Message)
	}
	reasons = append(reasons, offer.Doubts()...)
	return cmp.Or(strings.Join(reasons, "; "), "validation failed beside the other transitions")
}
