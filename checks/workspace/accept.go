package workspace

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/store"
)

// standing returns those of offers that are still on offer as they were.
func (p *planner) standing(offers []Offer) []Offer {
	keys := map[string]bool{}
	for _, offer := range offers {
		keys[offer.Key] = true
	}
	return slices.DeleteFunc(p.w.State().proposals(), func(offer Offer) bool { return !keys[offer.Key] })
}

// Accept applies offers that a person chose, as one Change. It leaves out those that are blocked.
func Accept(offers ...Offer) Job {
	return Job{func(p *planner) error {
		return p.accept(p.standing(offers), func(offer Offer) bool { return offer.Check.Allowed })
	}}
}

// AcceptClean applies those of offers that are clean and not declined, and never what they unlock.
func AcceptClean(offers ...Offer) Job {
	return Job{func(p *planner) error { return p.acceptClean(p.standing(offers)) }}
}

func (p *planner) acceptClean(offers []Offer) error {
	heldBack := func(offer Offer) bool { return offer.Declined != nil || len(offer.Review) > 0 }
	offers = slices.DeleteFunc(slices.Clone(offers), heldBack)
	for i := range offers {
		if _, err := p.tryOffer(&offers[i]); isRace(err) {
			return err
		}
	}
	return p.accept(slices.DeleteFunc(offers, func(offer Offer) bool { return !offer.Clean() }), Offer.Clean)
}

func (p *planner) accept(offers []Offer, passes func(Offer) bool) error {
	unfinished := map[place]bool{}
	for i, offer := range offers {
		draft, err := p.tryOffer(&offer)
		if isRace(err) {
			return err
		}
		p.plan.Checks = append(p.plan.Checks, *offer.Check)
		if !passes(offer) {
			remark := fmt.Sprintf("%s is left out: it does not pass its pre-flight", offer.Check.summary())
			p.plan.Remarks = append(p.plan.Remarks, remark)
			continue
		}
		at := p.w.place(offer.Artifact.Source, offer.Artifact.Root)
		unfinished[at] = i < len(offers)-1
		if unfinished[at] {
			err = p.take(draft)
		} else {
			err = p.finish(at, draft)
		}
		if err != nil {
			return err
		}
		p.plan.Accepted = append(p.plan.Accepted, offer)
	}
	for _, root := range p.w.roots {
		if unfinished[root.place] {
			if err := p.finish(root.place, p.draft(root.place)); err != nil {
				return err
			}
		}
	}
	p.plan.Entry.Kind = ReconcileKind
	p.plan.Entry.Summary = "applied " + checks.Count(len(p.plan.Accepted), "transition")
	if accepted := p.plan.Accepted; len(accepted) == 1 {
		p.plan.Entry.Summary, p.plan.Entry.Reason = accepted[0].Check.summary(), accepted[0].Reason
	}
	return nil
}

// Decline hides offers until their evidence changes.
func Decline(reason string, offers ...Offer) Job {
	return Job{func(p *planner) error {
		standing := p.standing(offers)
		if len(standing) == 0 {
			return checks.Refuse("that proposal is no longer on offer")
		}
		entry := &p.plan.Entry
		for _, offer := range standing {
			if offer.Declined != nil {
				continue
			}
			mark := store.Mark{Key: offer.Key}
			if offer.Lapse > 0 {
				mark.Until = p.now.Add(offer.Lapse)
			}
			entry.Marks = append(entry.Marks, mark)
			entry.Summary = fmt.Sprintf("declined %s → %s", offer.Artifact.ID, offer.To)
		}
		entry.Kind, entry.Reason = "decline", reason
		if len(entry.Marks) != 1 {
			entry.Summary = "declined " + checks.Count(len(entry.Marks), "proposal")
		}
		return nil
	}}
}
