package checks

import "time"

// Review is a reason why a proposal needs a person.
type Review string

// The reasons for review, in the order in which they are listed.
const (
	ReviewBlocker         Review = "blocker"
	ReviewWarning         Review = "warning"
	ReviewThinEvidence    Review = "thin-evidence"
	ReviewSeveralOutcomes Review = "several-outcomes"
	ReviewHumanDecision   Review = "human-decision"
	ReviewValidation      Review = "validation"
)

// A Proposal is a status change that the files suggest. The workspace adds the pre-flight.
type Proposal struct {
	Artifact Artifact
	Request
	Rule     string
	Reason   string
	Evidence []Artifact
	// Review holds the reasons that the rule itself knows of; without any, the proposal may be clean.
	Review []Review
	// Alternatives are the other outcomes that would answer the same evidence.
	Alternatives []Request
	// Lapse is set for a proposal made by age: a decline ends after this long.
	Lapse time.Duration

	unit unit
}

// A Reconciliation is what became of a source's proposals. It leaves out those that were declined.
type Reconciliation struct {
	Applied []Proposal
	Waiting []WaitingProposal
	// Conflicted is set when the clean ones did not validate together, so that all of them wait.
	Conflicted bool
}

// A WaitingProposal was not applied.
type WaitingProposal struct {
	Proposal
	// Obstacle says why not.
	Obstacle string
}
