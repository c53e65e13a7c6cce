package main

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPKeepsATasksRecords(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, `
-- .gitignore --
.ai/local/
-- .ai/manifest.yaml --
schema: ai-repository/v1
sections: {policy: policy.yaml, profiles: profiles}
-- .ai/policy.yaml --
version: 1
handover: {required_sections: [Next]}
-- .ai/profiles/quick.yaml --
name: quick
`)
	b.Write(".ai/local/state/current.yaml",
		"id: t-1\ntask: Lanes\nprofile: quick\nscope: [src]\noutcome: active\nbranch: main\nhead: NONE\n")
	b.Git("init", "--quiet")
	c := connect(t, b, "--allow-writes")
	c.call("task_checkpoint", `{"body": "Half way.", "dry_run": true}`, `"applied":false`)
	c.call("task_checkpoint", `{"body": "Half way."}`, "state/checkpoints/")
	c.call("task_decide", `{"title": "Two lanes", "why": "Load"}`, "Why: Load")
	c.call("task_ask", `{"question": "Keep the log?"}`, "t-1 — Keep the log?")
	c.call("task_handover", `{"body": "Done."}`, "!lacks 1 section: Next")
	c.call("task_handover", `{"body": "# Next\nDrain.", "close": true}`, "outcome: handed_over")
	c.call("task_checkpoint", `{}`, "!not active")
}
