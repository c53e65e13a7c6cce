package workspace_test

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestFilesAreCountedInARootThatAnotherSourceOnlyPassesThrough(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- AGENTS.md --\nBe brief.\n-- docs/adr/0001-poll.md --\n# 1. Poll\n\nStatus: accepted\n")
	if artifacts, files := b.Open().State().Counts(); artifacts != 2 || files != 2 {
		t.Errorf("counted %d artifacts in %d files, want 2 in 2", artifacts, files)
	}
}
