package agent

import (
	"errors"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

var errNoSource = errors.New("this workspace has no source; `brainwatch init` starts one")

func (s server) addContext() {
	ask(s, "context", "Call before you edit a file. Lists what governs its path: the documents of the .ai/ layer "+
		"in reading order, the instruction files, the invariants that it must keep with their text, "+
		"and the accepted decisions that link to it.", contextOf)
}

type contextArguments struct {
	Path     string `json:"path" jsonschema:"a file or directory, which need not exist yet"`
	Agent    string `json:"agent,omitempty" jsonschema:"only the instruction files that this agent loads"`
	Provider string `json:"provider,omitempty" jsonschema:"only the layer's documents for this provider"`
	Audience string `json:"audience,omitempty" jsonschema:"only the layer's documents for this audience"`
}

func contextOf(state *workspace.State, in contextArguments) (checks.Context, error) {
	if len(state.Results) == 0 {
		return checks.Context{}, errNoSource
	}
	return state.Context(checks.ContextQuery{
		Path: state.Abs(in.Path), Agent: in.Agent, Provider: in.Provider, Audience: in.Audience,
	})
}
