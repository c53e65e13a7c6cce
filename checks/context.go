package checks

// A ContextQuery asks what governs a path. An empty Agent, Provider or Audience stands for any.
type ContextQuery struct {
	// Path is absolute, and need not exist. A directory also stands for the files below it.
	Path                      string
	Agent, Provider, Audience string
}

// A Context is what governs a path. Each source fills in the lists that it knows.
type Context struct {
	Documents    []ContextDocument    `json:"documents"`
	Excluded     []ContextDocument    `json:"excluded"`
	Instructions []ContextInstruction `json:"instructions"`
	Records      []ContextRecord      `json:"records"`
	Decisions    []ContextDecision    `json:"decisions"`
}

// A ContextDocument is one to read, or one that is left out, with the reason.
type ContextDocument struct {
	ID     string `json:"id"`
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// A ContextInstruction is a file that an agent loads.
type ContextInstruction struct {
	Path string `json:"path"`
	When string `json:"when"`
	// OnDemand is set for a file that is only on offer, such as a skill.
	OnDemand bool `json:"-"`
}

// A ContextRecord is an invariant that the path has to keep.
type ContextRecord struct {
	ID        string   `json:"id"`
	Name      string   `json:"name"`
	Invariant string   `json:"invariant"`
	Why       []string `json:"why"`
	// File is absolute, and Line is the record's heading there.
	File string `json:"-"`
	Line int    `json:"-"`
}

// A ContextDecision is an accepted decision that links to the path.
type ContextDecision struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Status string `json:"status"`
	// File is absolute.
	File string `json:"-"`
}

// AsDecision lists the artifact in a Context.
func (a Artifact) AsDecision() ContextDecision {
	return ContextDecision{ID: a.ID, Title: a.Title, Status: a.Status, File: a.Abs()}
}
