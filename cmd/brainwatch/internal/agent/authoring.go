package agent

import (
	"errors"
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

type newArguments struct {
	Kind  string            `json:"kind" jsonschema:"what to make, such as thread, leaf, adr or a declared kind"`
	Title string            `json:"title"`
	Body  string            `json:"body,omitempty" jsonschema:"the Markdown after the H1; else the kind's template"`
	Set   map[string]string `json:"set,omitempty" jsonschema:"its inputs and other keys, such as thread or frames"`
	Root  string            `json:"root,omitempty" jsonschema:"the directory of the vault or log, if there are several"`
	Rehearsal
}

func (s server) create(state *workspace.State, in newArguments) (views.Write, error) {
	values := checks.Values{}
	maps.Copy(values, in.Set)
	values[checks.TitleInput], values[checks.BodyInput] = in.Title, in.Body
	plan, err := s.perform(workspace.AgentNew(in.Root, in.Kind, values), in.Rehearsal)
	return views.NewWrite(state, plan, nil), err
}

type setArguments struct {
	ID     string              `json:"id" jsonschema:"an artifact's id or path"`
	Set    map[string]string   `json:"set,omitempty" jsonschema:"new values by key; an empty one removes its key"`
	Add    map[string][]string `json:"add,omitempty" jsonschema:"entries to add, by the key of their list"`
	Remove map[string][]string `json:"remove,omitempty" jsonschema:"entries to remove; a soft link by its uri"`
	Rehearsal
}

func (s server) set(state *workspace.State, in setArguments) (views.Write, error) {
	artifact, err := state.Resolve(in.ID)
	if err != nil {
		return views.Write{}, err
	}
	values, err := checks.Assignments(slices.Concat(
		entryEdits(in.Add, checks.AddSign), entryEdits(in.Remove, checks.RemoveSign),
	))
	if err != nil {
		return views.Write{}, err
	}
	maps.Copy(values, in.Set)
	if len(values) == 0 {
		return views.Write{}, errors.New("there is nothing to change; give set, add or remove")
	}
	plan, err := s.perform(workspace.AgentSet(artifact.Ref, values), in.Rehearsal)
	return views.NewWrite(state, plan, nil), err
}

func entryEdits(lists map[string][]string, sign string) []string {
	var edits []string
	for key, entries := range lists {
		for _, entry := range entries {
			edits = append(edits, key+sign+"="+entry)
		}
	}
	return edits
}
