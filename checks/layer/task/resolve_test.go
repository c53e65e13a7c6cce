package task_test

import (
	"strings"
	"testing"

	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/internal/sandbox"
	"brainwatch/model/dates"
	"brainwatch/model/layer/state"
)

func TestTheClosestAndThenTheLatestHandoverResolves(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- .ai/manifest.yaml --\nschema: ai-repository/v1\n")
	b.Git("init", "--quiet")
	load := func() *task.Context {
		current, err := task.Load(b.Open().View(layer.Name, b.Dir))
		b.Must(err)
		return current
	}
	here := load().Position()
	otherRepository, otherBranch, otherWorktree := here, here, here
	otherRepository.RepositoryID, otherBranch.Branch, otherWorktree.Worktree = "/other/.git", "other", "/other"
	for _, step := range []struct {
		name, day string
		identity  state.Identity
		ledger    string
		want      string
	}{
		{name: "a", day: "09", identity: otherRepository},
		{name: "b", day: "09", identity: otherBranch},
		{name: "c", day: "08", identity: otherWorktree, want: "c same_branch"},
		{name: "f", day: "01", identity: here, want: "f same_worktree_same_branch"},
		{name: "d", day: "02", identity: here, want: "d same_worktree_same_branch"},
		{name: "e", day: "02", identity: here, want: "e same_worktree_same_branch"},
		{name: "g", day: "02", identity: here, ledger: "g d", want: "d same_worktree_same_branch"},
	} {
		created, _ := dates.Parse("2026-05-" + step.day)
		record := state.Record{CreatedAt: created, TaskID: step.name, Identity: step.identity, Body: "Text."}
		b.Write(".ai/local/state/handovers/"+step.name+".md", string(record.Render()))
		var ledger, got string
		for name := range strings.FieldsSeq(step.ledger) {
			ledger += `{"ts":"x","event":"task.handed_over","handover_path":"handovers/` + name + ".md\"}\n"
		}
		b.Write(".ai/local/state/ledger.jsonl", ledger)
		if resolved := load().Handover(""); resolved != nil {
			got = resolved.TaskID + " " + string(resolved.Match)
		}
		if got != step.want {
			t.Errorf("after %s, got %q, want %q", step.name, got, step.want)
		}
	}
}
