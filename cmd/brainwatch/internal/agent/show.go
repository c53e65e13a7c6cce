package agent

import (
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

type showArguments struct {
	ID      string `json:"id" jsonschema:"an artifact's id or path"`
	History bool   `json:"history,omitempty" jsonschema:"also list its commits, with the status at each"`
}

func (s server) show(state *workspace.State, in showArguments) (views.Shown, error) {
	contents, err := s.workspace.Contents(state, in.ID, in.History)
	return views.NewShown(state, contents), err
}
