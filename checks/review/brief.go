package review

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/review"
)

// A Brief is what one seat may see. Members that it may not see are absent.
type Brief struct {
	Base       string         `json:"baseSha"`
	Snapshot   string         `json:"snapshotSha"`
	Spec       *review.Node   `json:"spec,omitempty"`
	Criteria   *review.Node   `json:"criteria,omitempty"`
	Directives *review.Node   `json:"directives,omitempty"`
	Claims     *review.Node   `json:"claims,omitempty"`
	Owed       *[]review.Node `json:"owed,omitempty"`
	Pending    *[]string      `json:"pending,omitempty"`
	Answers    *[]review.Node `json:"answers,omitempty"`
	Approved   *[]review.Node `json:"approved,omitempty"`

	// These spare the verifier the unit's files.
	Reports      *[]SeatReport  `json:"reports,omitempty"`
	PendingFixes *[]PendingFix  `json:"pendingFixes,omitempty"`
	Earlier      *[]review.Node `json:"earlier,omitempty"`
}

// A SeatReport is what a seat said beside its findings.
type SeatReport struct {
	Seat           string        `json:"seat"`
	Round          int           `json:"round"`
	Report         string        `json:"report"`
	Verdicts       []review.Node `json:"verdicts,omitempty"`
	Authorizations []string      `json:"authorizations,omitempty"`
}

// A PendingFix is a fix that the verifier must close: what was found, what was ordered, and what the fixer says.
type PendingFix struct {
	Key         string        `json:"key"`
	Findings    []review.Node `json:"findings"`
	Decision    review.Node   `json:"decision"`
	Disposition review.Node   `json:"disposition"`
}

// BriefFor keeps cold seats cold: they judge the code without knowing what it was meant to be.
func BriefFor(view checks.View, unit, stage string) (Brief, error) {
	w, err := knownUnit(view, unit)
	if err == nil {
		err = w.knows(stage)
	}
	if err != nil {
		return Brief{}, err
	}
	brief := Brief{Base: w.base, Snapshot: w.Snapshot}
	if stage == review.Quality || stage == review.ColdAlternatives {
		return brief, nil
	}
	brief.Spec = new(w.unit.Get("spec"))
	if stage == review.GapFinder || stage == review.Soundness {
		return brief, nil
	}
	brief.Criteria, brief.Directives = new(w.unit.Get("criteria")), new(w.unit.Get("directives"))
	switch stage {
	case review.Correctness, "cleanliness", "duplicates":
		brief.Claims = new(w.implemented.Get("report"))
	case review.Verify:
		brief.Owed, brief.Pending = new(w.findingsWithIDs(w.Owed)), new(sorted(w.pending))
		brief.Answers, brief.Reports = new(w.answersInWords()), new(w.seatReports())
		brief.PendingFixes, brief.Earlier = new(w.pendingFixes()), new(w.earlierDecisions())
	case review.Fix, review.Roast:
		approved := []review.Node{}
		for _, key := range w.Approved {
			approved = append(approved, w.decisions[key].With("key", key))
		}
		brief.Approved = &approved
		if w.State == Fixing {
			brief.Snapshot = w.verified
		}
	}
	return brief, nil
}

func (w *walk) findingsWithIDs(ids []string) []review.Node {
	findings := []review.Node{}
	for _, id := range ids {
		findings = append(findings, w.findings[id].With("id", id))
	}
	return findings
}

// answersInWords adds to each answer the question, and what the choice meant.
func (w *walk) answersInWords() []review.Node {
	answers := []review.Node{}
	for _, answer := range w.answers.Items {
		id, choice := answer.Get("question").Text, answer.Get("choice").Text
		text, meaning := id, choice
		if question := w.asked(id); question != nil {
			text, meaning = question.Text, question.meaningOf(choice)
		}
		answers = append(answers, answer.With("text", text).With("choiceText", meaning))
	}
	return answers
}

// seatReports are those behind this round's verify: the last roast's, the amend's, and each seat's last one.
func (w *walk) seatReports() []SeatReport {
	reports := []SeatReport{}
	add := func(round int, stage string) {
		path := fileOf(w.Unit, round, stage)
		if !w.read[path] || w.hasError(path) {
			return
		}
		result := w.document(path)
		reports = append(reports, SeatReport{
			Seat: stage, Round: round, Report: result.Get("report").Text,
			Verdicts: result.Get("verdicts").Items, Authorizations: result.Get("authorizations").Texts(),
		})
	}
	for _, seat := range w.seats {
		add(w.reviewedIn, seat)
	}
	add(w.Round, review.Amend)
	add(w.Round-1, review.Roast)
	return reports
}

func (w *walk) pendingFixes() []PendingFix {
	fixes := []PendingFix{}
	for _, key := range sorted(w.pending) {
		fixed := w.decisions[key]
		fixes = append(fixes, PendingFix{
			Key: key, Findings: w.findingsWithIDs(fixed.sources()),
			Decision: fixed.Node, Disposition: fixed.disposition,
		})
	}
	return fixes
}

// earlierDecisions are those of past rounds, oldest first, each with its findings and what became of it.
func (w *walk) earlierDecisions() []review.Node {
	earlier := []review.Node{}
	for round := 1; round < w.Round; round++ {
		for i := 0; w.decisions[decisionKey(round, i)] != nil; i++ {
			past := w.decisions[decisionKey(round, i)]
			findings := review.Node{Kind: review.Array, Items: w.findingsWithIDs(past.sources())}
			entry := withMember(past.With("key", past.key), "findings", findings)
			entry = withMember(entry, "disposition", past.disposition)
			earlier = append(earlier, withMember(entry, "closure", past.closure))
		}
	}
	return earlier
}

// withMember returns a copy of an object with one more member, unless that is absent.
func withMember(object review.Node, key string, member review.Node) review.Node {
	if member.Exists() {
		member.Key = key
		object.Items = append(slices.Clip(object.Items), member)
	}
	return object
}
