package views

import (
	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// A Move is the plan of `move` in JSON.
type Move struct {
	Write
	// ID is the artifact's id afterwards, and null for a move that was refused.
	ID       *string    `json:"id"`
	Edits    []Location `json:"edits"`
	Mentions []Location `json:"mentions"`
}

// A Location is a line of a file.
type Location struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// NewMove describes the plan of a move, and its refusal if there was one.
func NewMove(state *workspace.State, plan workspace.Plan, refusal *checks.Refusal) Move {
	move := Move{Write: NewWrite(state, plan, refusal), Edits: []Location{}, Mentions: []Location{}}
	if refusal != nil || plan.Moved == nil {
		return move
	}
	show := func(at workspace.Location) Location { return Location{state.Show(at.Path), at.Line} }
	move.ID = &plan.Moved.Artifact.ID
	move.Edits = Each(plan.Moved.Edits, show)
	move.Mentions = Each(plan.Moved.Mentions, show)
	return move
}
