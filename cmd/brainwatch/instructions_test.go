package main

import (
	"fmt"
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPPagesThroughWhatAgentsLoadWithMemoryFirst(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- README.md --\nNothing yet.")
	c := connect(t, b)
	c.call("instructions_list", `{}`, "!has no instructions source")
	b.Write("AGENTS.md", "# Tidepool\n")
	for i := range 400 {
		b.Write(fmt.Sprintf(".claude/commands/command-%03d.md", i), "Do it.\n")
	}
	c.call("instructions_list", `{"limit": 500}`, `"total":401,"next_offset":`)
	c.call("instructions_list", `{"offset": 400}`, `"agents":["codex","copilot","cursor"]`)
	c.call("instructions_for", `{"limit": 500}`, `"agent":"cursor","bytes":11,"limit":null,"cut":0,"files":[{"path"`)
	c.call("instructions_for", `{"agent": "claude", "offset": 399}`, `[{"path":".claude/commands/command-399.md"`)
	c.call("instructions_for", `{"agent": "clod"}`, `!not "clod"`)
}
