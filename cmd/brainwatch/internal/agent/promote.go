package agent

import (
	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

type promoteArguments struct {
	Thread  string   `json:"thread" jsonschema:"a thread's id or path"`
	Leaves  []string `json:"leaves,omitempty" jsonschema:"the ids of the staged leaves to promote; by default all"`
	PR      string   `json:"pr,omitempty" jsonschema:"the URL of the pull request that reviews them"`
	Archive bool     `json:"archive,omitempty" jsonschema:"archive the thread too; not with pr"`
	Rehearsal
}

func (s server) promote(state *workspace.State, in promoteArguments) (views.Write, error) {
	job, err := state.Promote(in.Thread, workspace.Promotion{Leaves: in.Leaves, PR: in.PR, Archive: in.Archive})
	if err != nil {
		return views.Write{}, err
	}
	plan, err := s.perform(job, in.Rehearsal)
	return views.NewWrite(state, plan, nil), err
}

type finalizeArguments struct {
	Thread  string `json:"thread" jsonschema:"a thread's id or path"`
	Archive bool   `json:"archive,omitempty" jsonschema:"archive the thread too"`
	Rehearsal
}

// finalize only rehearses: that a request was merged is a person's word.
func (s server) finalize(state *workspace.State, in finalizeArguments) (views.Write, error) {
	job, err := state.Finalize(in.Thread, in.Archive)
	if err != nil {
		return views.Write{}, err
	}
	if !in.DryRun {
		const how = "ask one to make it in the dashboard or with `brainwatch finalize`"
		return views.Write{}, checks.Refuse("finalizing %s is a decision for a person; %s", in.Thread, how)
	}
	plan, err := s.perform(job, in.Rehearsal)
	return views.NewWrite(state, plan, nil), err
}
