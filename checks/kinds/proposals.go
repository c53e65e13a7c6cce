package kinds

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/kinds"
)

// propose offers the first of the kind's proposals that fits.
func propose(pass *checks.Pass, document *kinds.Document) {
	if !document.HasStatus {
		return
	}
	for _, rule := range document.Kind.Status.Proposals {
		if rule.Status == document.Status || !lifecycleOf(document.Kind).Allows(document.Status, rule.Status) {
			continue
		}
		if proposal, fits := proposalBy(pass.View, document, rule); fits {
			pass.Propose(proposal)
			return
		}
	}
}

// proposalBy demands both conditions of a rule that has both.
func proposalBy(view checks.View, document *kinds.Document, rule kinds.Proposal) (checks.Proposal, bool) {
	proposal := checks.Proposal{Request: checks.Request{To: rule.Status}}
	var evidence []*kinds.Document
	var reasons []string
	if rule.NamedBy != "" {
		evidence = namersBy(view, document, rule)
		if len(evidence) == 0 {
			return proposal, false
		}
		proposal.Rule = "named-by"
		reasons = append(reasons, fmt.Sprintf("it is named under %s by %s", rule.NamedBy, withStatuses(evidence)))
	}
	if rule.WhenGates {
		gates := tryGates(view, document, rule.Status)
		if len(gates.obstacles) > 0 || len(gates.passed) == 0 {
			return proposal, false
		}
		proposal.Rule, proposal.Review = "gates-met", []checks.Review{checks.ReviewHumanDecision}
		reasons = append(reasons, "its gates are met by "+withStatuses(gates.passed))
		for _, target := range gates.passed {
			evidence = appendOnce(evidence, target)
		}
	}
	proposal.Artifact, proposal.Reason = artifactOf(view, document), strings.Join(reasons, ", and ")
	for _, cited := range evidence {
		proposal.Evidence = append(proposal.Evidence, artifactOf(view, cited))
	}
	return proposal, true
}

func namersBy(view checks.View, document *kinds.Document, rule kinds.Proposal) []*kinds.Document {
	var namers []*kinds.Document
	eachEdgeInto(view, document, func(from *kinds.Document, edge kinds.Edge) {
		counts := len(rule.In) == 0 || from.HasStatus && slices.Contains(rule.In, from.Status)
		if counts && edge.Key == rule.NamedBy && from != document {
			namers = appendOnce(namers, from)
		}
	})
	return namers
}

func withStatuses(documents []*kinds.Document) string {
	var names []string
	for _, document := range documents {
		if document.Status == "" {
			names = append(names, document.ID)
		} else {
			names = append(names, fmt.Sprintf("%s (%s)", document.ID, document.Status))
		}
	}
	return checks.Some(names)
}
