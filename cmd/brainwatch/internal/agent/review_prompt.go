package agent

import (
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
)

type promptArguments struct {
	Unit  string `json:"unit" jsonschema:"the unit's name"`
	Stage string `json:"stage" jsonschema:"a stage, such as one that review_status names as next"`
}

func (s server) reviewPrompt(_ *workspace.State, in promptArguments) (review.Prompt, error) {
	text, err := s.workspace.ReviewPrompt(in.Unit, in.Stage)
	return review.Prompt{Stage: in.Stage, Text: text}, err
}
