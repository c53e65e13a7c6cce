package workspace

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/parallel"
	"brainwatch/model/store"
)

// An Offer is a proposal with its pre-flight, and with what a person has said to it.
type Offer struct {
	checks.Proposal
	// Key names the proposal with the statuses of its evidence, so a decline lapses when they change.
	Key string
	// Declined is the entry that hides the offer, or nil.
	Declined *store.Entry
	// Check is nil where the pre-flight was put off.
	Check *Check
}

// Clean reports whether the offer can be applied without a person's judgement.
func (o Offer) Clean() bool { return o.Check != nil && len(o.Review) == 0 }

// Doubts says in words why an offer needs a person, beside what its pre-flight says.
func (o Offer) Doubts() []string {
	words := map[checks.Review]string{
		checks.ReviewThinEvidence:    "the evidence is thin",
		checks.ReviewSeveralOutcomes: "more than one outcome is plausible",
		checks.ReviewHumanDecision:   "it is a person's decision",
	}
	var doubts []string
	for _, review := range o.Review {
		if words[review] != "" {
			doubts = append(doubts, words[review])
		}
	}
	return doubts
}

func (o *Offer) judged(check Check) {
	reasons := slices.Clone(o.Review)
	for _, blocker := range check.Blockers {
		if blocker.Rule == ruleValidation {
			reasons = append(reasons, checks.ReviewValidation)
		} else {
			reasons = append(reasons, checks.ReviewBlocker)
		}
	}
	if len(check.Warnings) > 0 {
		reasons = append(reasons, checks.ReviewWarning)
	}
	o.Check = &check
	o.Review = slices.DeleteFunc([]checks.Review{
		checks.ReviewBlocker, checks.ReviewWarning, checks.ReviewThinEvidence,
		checks.ReviewSeveralOutcomes, checks.ReviewHumanDecision, checks.ReviewValidation,
	}, func(reason checks.Review) bool { return !slices.Contains(reasons, reason) })
}

// proposals returns the offers by id, without any pre-flight.
func (s *State) proposals() []Offer {
	declines := map[string]*store.Entry{}
	for _, entry := range s.Ledger.Standing() {
		for _, mark := range entry.Marks {
			if mark.Until.IsZero() || s.Now.Before(mark.Until) {
				declines[mark.Key] = &entry
			}
		}
	}
	var offers []Offer
	for _, result := range s.Results {
		for _, proposal := range result.Proposals() {
			if !s.config.ignores(proposal.Artifact.Abs(), false) {
				key := s.keyOf(proposal)
				offers = append(offers, Offer{Proposal: proposal, Key: key, Declined: declines[key]})
			}
		}
	}
	slices.SortStableFunc(offers, func(a, b Offer) int { return strings.Compare(a.Artifact.ID, b.Artifact.ID) })
	return offers
}

func (s *State) keyOf(proposal checks.Proposal) string {
	artifact := proposal.Artifact
	root := model.Relative(s.Dir, artifact.Root)
	parts := []string{"decline", artifact.Source, root, artifact.ID, proposal.Rule, artifact.Status + ">" + proposal.To}
	var evidence []string
	for _, cited := range proposal.Evidence {
		evidence = append(evidence, cited.ID+"="+cited.Status)
	}
	slices.Sort(evidence)
	return strings.Join(append(parts, evidence...), " ")
}

// Proposals returns the offers for some artifacts, or all for nil, by id and without any pre-flight.
func (s *State) Proposals(about []checks.Artifact) []Offer {
	wanted := map[checks.Ref]bool{}
	for _, artifact := range about {
		wanted[artifact.Ref] = true
	}
	unwanted := func(offer Offer) bool { return about != nil && !wanted[offer.Artifact.Ref] }
	return slices.DeleteFunc(s.proposals(), unwanted)
}

// Judge gives each of some offers its pre-flight, and returns them.
func (w *Workspace) Judge(offers []Offer) []Offer {
	w.judge(offers, func(Offer) bool { return true })
	return offers
}

// Triage returns a state's proposals: clean ones, those that need a person, then
// declined ones. It runs only the pre-flights that this order depends on.
func (w *Workspace) Triage(state *State) []Offer {
	offers := state.proposals()
	w.judge(offers, func(offer Offer) bool { return len(offer.Review) == 0 && offer.Declined == nil })
	rank := func(offer Offer) int {
		switch {
		case offer.Declined != nil:
			return 2
		case offer.Clean():
			return 0
		}
		return 1
	}
	slices.SortStableFunc(offers, func(a, b Offer) int { return cmp.Compare(rank(a), rank(b)) })
	return offers
}

// judge runs pre-flights side by side, a few at a time, so that an edit never waits long for the lock.
func (w *Workspace) judge(offers []Offer, wanted func(Offer) bool) {
	const atOnce = 32
	for batch := range slices.Chunk(offers, atOnce) {
		w.mu.Lock()
		parallel.Each(len(batch), func(i int) {
			if wanted(batch[i]) {
				_, _ = w.newPlanner(w.site.Clock()).tryOffer(&batch[i]) // a failure is in the offer's pre-flight
			}
		})
		w.mu.Unlock()
	}
}

func (p *planner) tryOffer(offer *Offer) (*checks.Draft, error) {
	check, draft, err := p.preflight(offer.Artifact.Ref, offer.Request)
	if err != nil {
		check.Allowed = false
		check.block(ruleValidation, "%v", err)
	}
	offer.judged(check)
	return draft, err
}
