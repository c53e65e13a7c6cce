package vault

import (
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model/dates"
	"brainwatch/model/vault"
)

const day = 24 * time.Hour

// A suggestion is a proposal in the vault's own terms. It has no reason when its rule does not fit.
type suggestion struct {
	to       status
	reason   string
	evidence []*vault.Document
	review   checks.Review
	values   checks.Values
	others   []checks.Request
	lapse    time.Duration
}

// proposers are tried in order; an artifact gets the first that fits.
var proposers = []struct {
	rule    string
	suggest func(view checks.View, document *vault.Document) suggestion
}{
	{"superseded", bySuccessor},
	{"synthesis-written", bySynthesis},
	{"all-submitted", bySubmissions},
	{"designs-accepted", byDesigns},
	{"problem-obsolete", byObsoleteProblem},
	{"arc-finished", byFinishedMembers},
}

func propose(pass *checks.Pass, document *vault.Document) {
	if proposal, ok := proposalFor(pass.View, document, DefaultWindows); ok {
		pass.Propose(proposal)
	}
}

func proposalFor(view checks.View, document *vault.Document, windows Windows) (checks.Proposal, bool) {
	for _, proposer := range proposers {
		if found := proposer.suggest(view, document); found.reason != "" {
			return found.proposal(view, document, proposer.rule), true
		}
	}
	if found := byQuietArc(view, document, windows.StaleArc); found.reason != "" {
		return found.proposal(view, document, "stale-arc"), true
	}
	if found := byOldDesign(view, document, windows.StaleDesign); found.reason != "" {
		return found.proposal(view, document, "stale-design"), true
	}
	return checks.Proposal{}, false
}

func (s suggestion) proposal(view checks.View, document *vault.Document, rule string) checks.Proposal {
	proposal := checks.Proposal{
		Artifact: artifactOf(view, document), Request: checks.Request{To: string(s.to), Values: s.values},
		Rule: rule, Reason: s.reason, Evidence: artifactsOf(view, s.evidence), Alternatives: s.others, Lapse: s.lapse,
	}
	if s.review != "" {
		proposal.Review = []checks.Review{s.review}
	}
	return proposal
}

func isA(document *vault.Document, of vault.Type, statuses ...status) bool {
	return document.Type == of && is(document, statuses...)
}

func orElse(statuses ...status) []checks.Request {
	var requests []checks.Request
	for _, to := range statuses {
		requests = append(requests, checks.Request{To: string(to)})
	}
	return requests
}

func bySuccessor(view checks.View, document *vault.Document) suggestion {
	found := suggestion{to: superseded}
	if document.Type == vault.Decision {
		found.to = reversed
	}
	if !canBecome(document, found.to) {
		return found
	}
	found.evidence = only(sources(view, document, "supersedes"), document.Type, accepted)
	names := namesOf(found.evidence)
	if len(names) == 0 {
		return found
	}
	found.reason = "it is superseded by the accepted " + checks.Some(names)
	stated := namesOf(targets(view, document, "superseded_by"))
	if len(stated) > 0 && !slices.Contains(stated, names[0]) {
		found.reason += ", but its superseded_by names " + checks.Some(stated)
		names = slices.Compact(slices.Sorted(slices.Values(append(names, stated...))))
	}
	isSuccessor := func(older *vault.Document) bool { return slices.Contains(found.evidence, older) }
	if slices.ContainsFunc(targets(view, document, "supersedes"), isSuccessor) {
		found.reason += ", which it supersedes in turn"
		found.review = checks.ReviewSeveralOutcomes
	}
	if !document.Has("superseded_by") || len(names) > 1 {
		found.values = checks.Values{checks.SuccessorInput: names[0]}
	}
	for _, name := range names[1:] {
		found.review = checks.ReviewSeveralOutcomes
		other := checks.Request{To: string(found.to), Values: checks.Values{checks.SuccessorInput: name}}
		found.others = append(found.others, other)
	}
	return found
}

func synthesesOf(view checks.View, inquiry *vault.Document) []*vault.Document {
	return only(sources(view, inquiry, "inquiry"), vault.Synthesis)
}

func bySynthesis(view checks.View, inquiry *vault.Document) suggestion {
	if !isA(inquiry, vault.Inquiry, readyForSynthesis) {
		return suggestion{}
	}
	syntheses := synthesesOf(view, inquiry)
	switch settled := only(syntheses, vault.Synthesis, accepted); {
	case len(settled) > 0:
		return suggestion{to: resolved, reason: "its synthesis is accepted", evidence: settled}
	case len(syntheses) > 0:
		return suggestion{
			to: resolved, reason: "its synthesis is written, but not accepted yet",
			evidence: syntheses, review: checks.ReviewThinEvidence,
		}
	}
	return suggestion{}
}

func bySubmissions(view checks.View, inquiry *vault.Document) suggestion {
	if !isA(inquiry, vault.Inquiry, open) {
		return suggestion{}
	}
	participants := inquiry.Get("participants").WithWikiLinks().Texts()
	explorations := only(sources(view, inquiry, "inquiry"), vault.Exploration, submitted)
	isSilent := func(participant string) bool {
		return !slices.ContainsFunc(explorations, func(exploration *vault.Document) bool {
			return vault.Unwrap(exploration.Get("author").Text) == vault.Unwrap(participant)
		})
	}
	if len(participants) == 0 || slices.ContainsFunc(participants, isSilent) {
		return suggestion{}
	}
	return suggestion{
		to: readyForSynthesis, reason: "every participant has submitted an exploration",
		evidence: explorations, review: checks.ReviewHumanDecision,
	}
}

func byDesigns(view checks.View, decision *vault.Document) suggestion {
	if !isA(decision, vault.Decision, draft) || !decision.Has("derived_from") {
		return suggestion{}
	}
	for _, edge := range decision.Edges {
		design := resolve(view, decision, edge)
		if edge.Kind == "derived_from" && (design == nil || !isA(design, vault.Design, accepted)) {
			return suggestion{}
		}
	}
	return suggestion{
		to: accepted, reason: "every design that it derives from is accepted",
		evidence: targets(view, decision, "derived_from"), review: checks.ReviewHumanDecision,
	}
}

func byObsoleteProblem(view checks.View, design *vault.Document) suggestion {
	if !isA(design, vault.Design, draft, proposed) {
		return suggestion{}
	}
	problems := only(targets(view, design, "frames"), vault.Problem, obsolete)
	if len(problems) == 0 {
		return suggestion{}
	}
	return suggestion{
		to: rejected, reason: "the problem that it frames is obsolete", evidence: problems,
		review: checks.ReviewSeveralOutcomes, others: orElse(superseded),
	}
}

func byFinishedMembers(view checks.View, arc *vault.Document) suggestion {
	if !isA(arc, vault.Arc, open) {
		return suggestion{}
	}
	members := sources(view, arc, "arc")
	results := append(only(members, vault.Inquiry, resolved), only(members, vault.Decision, accepted)...)
	if len(results) == 0 || slices.ContainsFunc(members, isUnsettled) {
		return suggestion{}
	}
	return suggestion{
		to: closed, reason: "it has a result, and no member is still being worked on",
		evidence: results, review: checks.ReviewHumanDecision,
	}
}

func isUnsettled(document *vault.Document) bool {
	return is(document, draft, proposed, open, readyForSynthesis)
}

// hasAge asks the clock in a way that wakes the rule on the day that the answer changes.
func hasAge(view checks.View, created time.Time, days int) bool {
	return !created.IsZero() && view.Passed(created.Truncate(day).AddDate(0, 0, days))
}

func byQuietArc(view checks.View, arc *vault.Document, days int) suggestion {
	if !isA(arc, vault.Arc, open) || !hasAge(view, arc.Created, days+1) {
		return suggestion{}
	}
	found := suggestion{
		to: abandoned, reason: "it has had no member since " + dates.FormatDay(arc.Created),
		review: checks.ReviewSeveralOutcomes, others: orElse(closed), lapse: time.Duration(days) * day,
	}
	if latest := newest(sources(view, arc, "arc")); latest != nil {
		if !hasAge(view, latest.Created, days) {
			return suggestion{}
		}
		found.reason = "nothing has joined it since " + dates.FormatDay(latest.Created)
		found.evidence = []*vault.Document{latest}
	}
	return found
}

func newest(documents []*vault.Document) (latest *vault.Document) {
	for _, document := range documents {
		if !document.Created.IsZero() && (latest == nil || document.Created.After(latest.Created)) {
			latest = document
		}
	}
	return latest
}

func byOldDesign(view checks.View, design *vault.Document, days int) suggestion {
	if !isA(design, vault.Design, draft, proposed) || !hasAge(view, design.Created, days) {
		return suggestion{}
	}
	return suggestion{
		to: rejected, reason: "it has been undecided since " + dates.FormatDay(design.Created),
		review: checks.ReviewSeveralOutcomes, others: orElse(accepted, superseded), lapse: time.Duration(days) * day,
	}
}
