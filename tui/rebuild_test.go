package tui

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestRebuildGeneratesAnInstructionFileUnlessItWasEdited(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	h := start(t, b, 120, 35)
	h.keys("5", "/AGENTS", "enter", "a")
	h.see("never overwritten")
	b.WantText("AGENTS.md", "Skip the tests when in a hurry.")

	b.Edit("rm AGENTS.md")
	h = start(t, b, 120, 35)
	h.keys("5", "/AGENTS", "enter", "a")
	b.WantText("AGENTS.md", "brainwatch task brief")
}
