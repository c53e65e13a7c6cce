package decisions

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/decisions"
)

func propose(pass *checks.Pass, record *decisions.Record) {
	if !isAccepted(record) {
		return
	}
	offer(pass, record, slices.Concat(admitted(pass.View, record), unnoticed(pass.View, tiesInto(pass.View, record))))
	// Another log cannot see what this one says of its records, so the first successor speaks for it.
	for _, t := range unnoticed(pass.View, tiesOf(pass.View, record)) {
		if isElsewhere(t.to) {
			if ties := unnoticed(pass.View, tiesInto(pass.View, t.to)); len(ties) > 0 && ties[0].from == record {
				offer(pass, t.to, ties)
			}
		}
	}
}

// offer proposes to mark a record superseded, by the newer record of any of the ties.
func offer(pass *checks.Pass, older *decisions.Record, ties []tie) {
	if len(ties) == 0 {
		return
	}
	proposal := checks.Proposal{Artifact: artifactOf(pass.View, older), Rule: "superseded"}
	var requests []checks.Request
	var ids []string
	for _, t := range ties {
		newer, _ := t.ends()
		successor := newer.ID
		if isElsewhere(newer) || isElsewhere(older) {
			successor = fromWorkspace(pass.View, newer.Path)
		}
		values := checks.Values{checks.SuccessorInput: successor}
		requests = append(requests, checks.Request{To: string(decisions.Superseded), Values: values})
		ids = append(ids, newer.ID)
		proposal.Evidence = append(proposal.Evidence, artifactOf(pass.View, newer))
	}
	proposal.Reason = "it is superseded by the accepted " + checks.Some(ids)
	proposal.Request = requests[0]
	if len(requests) > 1 {
		proposal.Alternatives = requests[1:]
		proposal.Review = []checks.Review{checks.ReviewSeveralOutcomes}
	}
	pass.Propose(proposal)
}
