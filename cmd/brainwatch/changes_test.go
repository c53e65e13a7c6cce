package main

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPJudgesTheChangeAsItIsAtEachCall(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- AGENTS.md --\nBe brief.\n-- adr/0001-queue.md --\n# 1. Queue\n\n## Status\n\nAccepted\n")
	b.Commit()
	c := connect(t, b)
	c.call("changes", `{}`, `"weakened":[],"findings":{"new":[],"resolved":[]},"artifacts":[],"implicated":[]`)
	b.Edit("rm adr/0001-queue.md")
	c.call("changes", `{}`, `"weakened":[{"rule":"decision-removed","id":"0001-queue"`)
	c.call("changes", `{"staged": true}`, `"weakened":[]`)
	c.call("changes", `{"since": "nowhere"}`, "!nowhere")
}
