package agent

import (
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

type moveArguments struct {
	ID string `json:"id" jsonschema:"an artifact's id or path"`
	To string `json:"to" jsonschema:"its new id; or, with a slash, its new path from the workspace"`
	Rehearsal
}

func (s server) move(state *workspace.State, in moveArguments) (views.Move, error) {
	job, err := state.MoveNamed(in.ID, in.To)
	if err != nil {
		return views.Move{}, err
	}
	plan, err := s.perform(job, in.Rehearsal)
	return views.NewMove(state, plan, nil), err
}
