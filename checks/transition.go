package checks

import "time"

// A Move is a status that an artifact may take next.
type Move struct {
	To string
	// Inputs are asked for before the move. ReasonInput and its like have flags
	// of their own; any other name is given as --set name=value.
	Inputs []Input
}

// The inputs that have a flag of the same name.
const (
	ReasonInput    = "reason"
	TriggerInput   = "trigger"
	SuccessorInput = "successor"
	PRInput        = "pr"
)

// An Input is a value that a person gives to a move or an action.
type Input struct {
	Name string
	// Prompt asks for it in a few words.
	Prompt   string
	Required bool
	// Default is the value that the dashboard starts from.
	Default string
	// Choices, if any, are the only values offered.
	Choices []Choice
}

// A Choice is one of the values of an Input.
type Choice struct {
	Value string
	// Label says what the value means, where it does not speak for itself.
	Label string
	// Confirm is set for a choice that ends something, and is asked about twice.
	Confirm bool
}

// Values are the inputs that were given, by name.
type Values map[string]string

// A Request names a move and gives its inputs.
type Request struct {
	To     string
	Values Values
}

// Objections are what a pre-flight found. Blockers stop a move; warnings do not.
type Objections struct {
	Blockers []Objection
	Warnings []Objection
	// ForPerson is set when the format reserves this move for a person, so that an agent is refused.
	ForPerson bool
}

// An Objection is one rule of a pre-flight that speaks against a move.
type Objection struct {
	Rule      string    `json:"rule"`
	Message   string    `json:"message"`
	Offenders []Mention `json:"offenders"`
}

// A Mention names an artifact as an offender or as evidence.
type Mention struct {
	ID     string `json:"id"`
	Type   string `json:"type"`
	Status string `json:"status"`
}

// Mention names the artifact as it is now.
func (a Artifact) Mention() Mention {
	return Mention{ID: a.ID, Type: a.Type, Status: a.Status}
}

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
