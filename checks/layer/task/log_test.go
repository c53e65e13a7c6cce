package task_test

import (
	"fmt"
	"testing"

	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const loggedFiles = `
-- .gitignore --
.ai/local/
-- .ai/manifest.yaml --
schema: ai-repository/v1
sections: {policy: policy.yaml, prompts: prompts}
-- .ai/policy.yaml --
version: 1
ledger: {retention_max_lines: 2}
-- .ai/prompts/ask.md --
Mind the queue (a.b).
-- .ai/local/state/handovers/b.md --
A QUEUE
-- .ai/local/state/handovers/a.md --
Nothing.
The queue, axb.
-- .ai/local/state/ledger.jsonl --
{"ts":"2026-05-01T09:00:00Z","event":"task.started","task_id":"a"}
{"torn

{"ts":"2026-06-01T10:30:00Z","event":"task.evidence","task":"b","command":"make queue"}
{"ts":"soon","event":"beacon.lit"}
{"ts":"2026-06-01T11:00:00Z","event":"task.started","task_id":"b"}
`

func logged(t *testing.T) (*sandbox.Box, *task.Context) {
	t.Parallel()
	b := sandbox.New(t, loggedFiles)
	b.Git("init", "--quiet")
	current, err := task.Load(b.Open().View(layer.Name, b.Dir))
	b.Must(err)
	return b, current
}

func TestTheLogPicksEvents(t *testing.T) {
	_, current := logged(t)
	for query, want := range map[task.LogQuery]string{
		{}:                                "[1 4 5 6] of 4, without [2]",
		{Task: "b"}:                       "[4 6] of 2, without [2]",
		{Event: "task.started", Limit: 1}: "[6] of 2, without [2]",
		{Event: "beacon.lit"}:             "[5] of 1, without [2]",
		{Event: "plan_done"}:              "[] of 0, without [2]",
		{Since: "90m"}:                    "[4 6] of 2, without [2]",
		{Since: "2026-06-01T10:30:01Z"}:   "[6] of 1, without [2]",
		{Since: "999999999d"}:             "[1 4 6] of 3, without [2]",
		{Event: "task.begun"}:             "refused",
		{Since: "2w"}:                     "refused",
		{Limit: -1}:                       "refused",
	} {
		log, err := task.ReadLog(current.View, query)
		var lines []int
		for _, event := range log.Events {
			lines = append(lines, event.Line)
		}
		got := fmt.Sprintf("%v of %d, without %v", lines, log.Total, log.Skipped)
		if err != nil {
			got = "refused"
		}
		if got != want {
			t.Errorf("%+v gives %s (%v), want %s", query, got, err, want)
		}
	}
}

func TestSearchIsLiteralAndOrdered(t *testing.T) {
	b, current := logged(t)
	places := func(text string, kinds ...string) (found string) {
		matches, err := task.Search(current, text, kinds)
		b.Must(err)
		for _, match := range matches {
			found += fmt.Sprintf("%s %s:%d\n", match.Kind, match.Path, match.Line)
		}
		return found
	}
	const (
		handovers = "handover .ai/local/state/handovers/a.md:2\nhandover .ai/local/state/handovers/b.md:1\n"
		prompt    = "prompt .ai/prompts/ask.md:1\n"
		history   = "history .ai/local/state/ledger.jsonl:4\n"
	)
	for _, c := range [][2]string{
		{places("Queue"), handovers + prompt + history}, {places("queue", "history", "prompt"), prompt + history},
		{places("a.b"), prompt}, {places("absent"), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("found\n%swant\n%s", c[0], c[1])
		}
	}
	if _, err := task.Search(current, "queue", []string{"note"}); err == nil {
		t.Error("an unknown kind was taken")
	}
}

func TestRotationWaitsForASoundRecord(t *testing.T) {
	b, _ := logged(t)
	rotation := workspace.Act(layer.Name, b.Dir, task.Rotate(), nil)
	b.Write(".ai/local/state/current.yaml", "id: a\n")
	if _, err := b.Open().Apply(rotation); err == nil {
		t.Error("the ledger was rotated beside a broken record")
	}
	b.Edit("rm .ai/local/state/current.yaml")
	b.Do(rotation)
	b.WantText(".ai/local/state/ledger.jsonl", `"archived":5,"kept":1`)
}
