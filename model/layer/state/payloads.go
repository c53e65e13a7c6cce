package state

// A Payload is what an event says after the keys that all events have. Its fields are in their stored order.
type Payload interface {
	EventName() string
}

// TaskStarted is written by `task start`. Scope is the entries, joined by spaces.
type TaskStarted struct {
	TaskID  string `json:"task_id"`
	Profile string `json:"profile"`
	Owner   string `json:"owner"`
	Scope   string `json:"scope"`
}

// TaskCheckpoint is written by `task checkpoint`. One without a body has no path.
type TaskCheckpoint struct {
	TaskID string `json:"task_id"`
	Path   string `json:"checkpoint_path,omitempty"`
}

// TaskHandedOver is written by `task handover`. Closed is 0 or 1.
type TaskHandedOver struct {
	TaskID string `json:"task_id,omitempty"`
	Path   string `json:"handover_path"`
	Closed int    `json:"closed"`
}

// DecisionRecorded is written by `task decide`, with the decision's title.
type DecisionRecorded struct {
	TaskID   string `json:"task_id,omitempty"`
	Decision string `json:"decision"`
}

// QuestionOpened is written by `task ask`.
type QuestionOpened struct {
	TaskID   string `json:"task_id,omitempty"`
	Question string `json:"question"`
}

// QuestionResolved is written by `task answer`, with the id of the task that answers.
type QuestionResolved struct {
	TaskID   string `json:"task_id,omitempty"`
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// TaskEvidence is written by `task evidence`. An empty ScopeHash is stored, and a nil one is not.
type TaskEvidence struct {
	TaskID     string  `json:"task"`
	Covers     string  `json:"covers"`
	Kind       string  `json:"kind"`
	InputsHash string  `json:"inputs_hash"`
	Command    string  `json:"command,omitempty"`
	Artifact   string  `json:"artifact,omitempty"`
	Result     string  `json:"result,omitempty"`
	ScopeHash  *string `json:"scope_hash,omitempty"`
}

// TaskFinished is written by `task finish`. Checkpoints counts the files of every task.
type TaskFinished struct {
	TaskID      string      `json:"task_id"`
	Outcome     string      `json:"outcome"`
	Contract    RuleResults `json:"contract"`
	Verify      *VerifyRun  `json:"verify"`
	Checkpoints int         `json:"checkpoints"`
}

// A RuleResult is one line of the finish contract, under the rule's full id.
type RuleResult struct {
	Rule, Result string
}

// RuleResults are stored as one object, in their order.
type RuleResults []RuleResult

// MarshalJSON keeps the order, which a map would lose.
func (r RuleResults) MarshalJSON() ([]byte, error) {
	object := []byte{'{'}
	for i, line := range r {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(object, compact(line.Rule)+":"+compact(line.Result)...)
	}
	return append(object, '}'), nil
}

// A VerifyRun is how the verify command went.
type VerifyRun struct {
	Command string `json:"command"`
	Exit    int    `json:"exit"`
	Seconds int    `json:"seconds"`
}

// PlanStamped is written when an issue moves. Verb is start, verify or done.
type PlanStamped struct {
	Verb  string `json:"-"`
	Issue string `json:"issue"`
}

// PlanEvidence is written by `plan evidence`.
type PlanEvidence struct {
	Issue  string `json:"issue"`
	Covers string `json:"covers"`
	Type   string `json:"type"`
}

// ProjectionsUpdated is written by `generate`, with the policy's whole hash and the number of its targets.
type ProjectionsUpdated struct {
	PolicySHA256 string `json:"policy_sha256"`
	Targets      int    `json:"targets"`
}

// ADRProposed is written by `new adr`.
type ADRProposed struct {
	ADR   string `json:"adr"`
	Title string `json:"title"`
}

// LedgerRotated is written by `task log --rotate`.
type LedgerRotated struct {
	Archived int    `json:"archived"`
	Kept     int    `json:"kept"`
	Archive  string `json:"archive"`
}

// EventName implements Payload.
func (TaskStarted) EventName() string { return "task.started" }

// EventName implements Payload.
func (TaskCheckpoint) EventName() string { return "task.checkpoint" }

// EventName implements Payload.
func (TaskHandedOver) EventName() string { return "task.handed_over" }

// EventName implements Payload.
func (DecisionRecorded) EventName() string { return "decision.recorded" }

// EventName implements Payload.
func (QuestionOpened) EventName() string { return "question.opened" }

// EventName implements Payload.
func (QuestionResolved) EventName() string { return "question.resolved" }

// EventName implements Payload.
func (TaskEvidence) EventName() string { return "task.evidence" }

// EventName implements Payload.
func (TaskFinished) EventName() string { return "task.finished" }

// EventName implements Payload.
func (PlanEvidence) EventName() string { return "plan_evidence" }

// EventName implements Payload.
func (ProjectionsUpdated) EventName() string { return "projections.updated" }

// EventName implements Payload.
func (ADRProposed) EventName() string { return "adr.proposed" }

// EventName implements Payload.
func (LedgerRotated) EventName() string { return "ledger.rotated" }

// EventName implements Payload.
func (p PlanStamped) EventName() string { return "plan_" + p.Verb }
