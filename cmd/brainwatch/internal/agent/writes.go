package agent

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func recordSchema() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type:     "object",
		Required: []string{"unit", "stage", "result"},
		Properties: map[string]*jsonschema.Schema{
			"unit": {Type: "string"}, "stage": {Type: "string"}, "dry_run": {Type: "boolean"},
			"result": {Type: "object", Description: "the seat's result, as 'brainwatch review schema STAGE' prints"},
		},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
}

func (s server) addWrites() {
	// Each of them can replace or remove text, and to a client that is destructive, undo or not.
	hints := &mcp.ToolAnnotations{DestructiveHint: new(true), OpenWorldHint: new(false)}
	tool := func(name, description string) *mcp.Tool {
		return &mcp.Tool{Name: name, Description: description, Annotations: hints}
	}
	add(s, tool("fix", "Apply the mechanical repairs on offer: all, or those of some codes and paths. "+
		"A person can undo it."), s.fix)
	add(s, tool("transition", "Move an artifact to another status, if its pre-flight allows. "+
		"Decisions reserved for a person are refused."), s.transition)
	add(s, tool("new", "Write a valid artifact, with the right id and place, in its first status."), s.create)
	add(s, tool("set", "Change keys of an artifact, or single entries of its lists. All else keeps its bytes."), s.set)
	add(s, tool("move", "Rename or move an artifact. Every link, id and annotation that names it follows."), s.move)
	add(s, tool("promote", "Move a thread's staged leaves into the tree: decided, or in review with pr."), s.promote)
	add(s, tool("finalize", "With dry_run, show what recording a merged pull request would write. "+
		"The write itself is reserved for a person, and refused."), s.finalize)
	add(s, tool("rebuild_index", "Write the brain's thread-index.md and current-state.md anew."), s.rebuild)
	record := tool("review_record", "Check a review seat's result, and store it. "+
		"A refusal names all that must be repaired.")
	record.InputSchema = recordSchema()
	add(s, record, s.record)
	s.addReviewWrites(tool)
	s.addTaskWrites(tool)
}

// Rehearsal is the argument that every write has.
type Rehearsal struct {
	DryRun bool `json:"dry_run,omitempty" jsonschema:"return the diff, and write nothing"`
}

func (s server) perform(job workspace.Job, in Rehearsal) (workspace.Plan, error) {
	if trouble := s.workspace.State().Trouble; trouble != nil {
		return workspace.Plan{}, trouble
	}
	if in.DryRun {
		return s.workspace.Preview(job)
	}
	return s.workspace.Apply(job)
}

type fixArguments struct {
	Only []string `json:"only,omitempty" jsonschema:"codes and paths to keep to"`
	Rehearsal
}

func (s server) fix(state *workspace.State, in fixArguments) (views.Write, error) {
	wanted, err := state.Matcher(in.Only)
	if err != nil {
		return views.Write{}, err
	}
	plan, err := s.perform(workspace.Fix(wanted), in.Rehearsal)
	return views.NewWrite(state, plan, nil), err
}

func (s server) rebuild(state *workspace.State, in Rehearsal) (views.Write, error) {
	plan, err := s.perform(workspace.Rebuild(""), in)
	return views.NewWrite(state, plan, nil), err
}

type transitionArguments struct {
	ID        string            `json:"id" jsonschema:"an artifact's id or path"`
	Status    string            `json:"status" jsonschema:"the status to move to"`
	Reason    string            `json:"reason,omitempty" jsonschema:"why, for parking or archiving a thread"`
	Trigger   string            `json:"trigger,omitempty" jsonschema:"what would bring a parked thread back"`
	Successor string            `json:"successor,omitempty" jsonschema:"the id of what supersedes it"`
	PR        string            `json:"pr,omitempty" jsonschema:"the URL of the pull request, for in-review"`
	Set       map[string]string `json:"set,omitempty" jsonschema:"other keys that the move needs, such as built_in"`
	Rehearsal
}

func (s server) transition(state *workspace.State, in transitionArguments) (views.Transition, error) {
	artifact, err := state.Resolve(in.ID)
	if err != nil {
		return views.Transition{}, err
	}
	values := checks.Values{
		checks.ReasonInput:    in.Reason,
		checks.TriggerInput:   in.Trigger,
		checks.SuccessorInput: in.Successor,
		checks.PRInput:        in.PR,
	}
	needed := inputsOfTransition(state, artifact, in.Status)
	for key, value := range in.Set {
		if !slices.ContainsFunc(needed, func(input checks.Input) bool { return input.Name == key }) {
			const unneeded = "the move of %s to %s does not need %q, and set is only for what it needs"
			return views.Transition{}, checks.Refuse(unneeded, artifact.ID, in.Status, key)
		}
		values[key] = value
	}
	request := checks.Request{To: in.Status, Values: values}
	plan, err := s.perform(workspace.AgentTransition(artifact.Ref, request), in.Rehearsal)
	if err != nil {
		return views.Transition{}, err
	}
	return views.NewTransition(state, plan), nil
}

func inputsOfTransition(state *workspace.State, artifact checks.Artifact, status string) []checks.Input {
	for _, action := range state.ActionsOn(artifact) {
		if action.Kind == checks.TransitionKind && strings.EqualFold(action.Argument, status) {
			return action.Inputs
		}
	}
	return nil
}

type recordArguments struct {
	Unit   string          `json:"unit"`
	Stage  string          `json:"stage"`
	Result json.RawMessage `json:"result"`
	Rehearsal
}

func (s server) record(state *workspace.State, in recordArguments) (views.ReviewStatus, error) {
	record := &review.Record{Unit: in.Unit, Stage: in.Stage, Data: in.Result, Dir: state.WorkDir, File: "result"}
	_, err := s.workspace.Record(record, in.DryRun)
	return views.NewRecorded(state, record), err
}
