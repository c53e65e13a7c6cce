package agent

import (
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (s server) addChanges() {
	ask(s, "changes", "Tell what a change did: what it weakened, its new and resolved findings, the artifacts that "+
		"it changed, and the invariant records that it implicates, strongest first. Without arguments it judges "+
		"what is not committed.", s.changes)
}

type changesArguments struct {
	Since  string `json:"since,omitempty" jsonschema:"compare with the merge base of this revision and HEAD"`
	Range  string `json:"range,omitempty" jsonschema:"A..B, or one commit; not with since or staged"`
	Staged bool   `json:"staged,omitempty" jsonschema:"judge the index, not the working tree"`
}

func (s server) changes(_ *workspace.State, in changesArguments) (views.Changes, error) {
	comparison, err := s.workspace.Compare(workspace.Span{Since: in.Since, Range: in.Range, Staged: in.Staged})
	if err != nil {
		return views.Changes{}, err
	}
	return views.NewChanges(comparison.Changes()), nil
}
