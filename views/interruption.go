package views

import "brainwatch/checks/workspace"

const recoverCommand = "brainwatch doctor --recover"

// An Interruption is a write that has not ended, with the command that settles it.
type Interruption struct {
	Message string `json:"message"`
	Command string `json:"command"`
}

// NewInterruption is nil unless a write is pending.
func NewInterruption(state *workspace.State) *Interruption {
	if !state.Interrupted() {
		return nil
	}
	return &Interruption{"a write is under way or was interrupted", recoverCommand}
}

// String is the interruption as one sentence.
func (i Interruption) String() string {
	return i.Message + "; `" + i.Command + "` or the next write settles it"
}
