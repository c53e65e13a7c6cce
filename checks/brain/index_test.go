package brain_test

import (
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	index    = "project-brain/thread-index.md"
	snapshot = "project-brain/current-state.md"
)

func wantFindings(b *sandbox.Box, want string) {
	b.Helper()
	if state := b.Open().Settle(); sandbox.Brief(state.Findings()) != want {
		b.Fatalf("want %q, found:\n%s", want, sandbox.Verdict(state))
	}
}

func TestARebuildIsValidStableAndKeepsTextAsText(t *testing.T) {
	b := clean(t)
	retitle := strings.NewReplacer("title: Retries", `title: "A | b: <!-- c"`, "# Retries", "# A | b: <!-- c")
	b.Write(thread, retitle.Replace(b.Read(thread)))
	b.Do(workspace.Rebuild(""))
	b.WantText(index, "| `retries` | A \\| b: ", "| refining | 2026-05-01T09:00:00Z | mira |")
	b.WantText(index, "Source data as of: 2026-05-01T09:00:00Z", "## Parked\n\n_None._")
	wantFindings(b, "")
	if b.Do(workspace.Rebuild("")).Applied() {
		t.Error("a second rebuild wrote something")
	}
}

func TestAnIndexEditedByHandIsNoticedAndLeftAloneByMoves(t *testing.T) {
	b := clean(t)
	b.Do(workspace.Rebuild(""))
	b.Edit(index + " | ## Parked | My note.\n\n## Parked")
	wantFindings(b, "IDX-02 thread-index.md:0")
	_, err := b.Move("retries", "parked", "reason", "Later", "trigger", "June")
	b.Must(err)
	b.WantText(index, "My note.")
	b.WantText(snapshot, "— Later (trigger: June)")
}

func TestAnIndexOfTheOriginalToolIsFreshWithTheSameRows(t *testing.T) {
	b := clean(t)
	b.Do(workspace.Rebuild(""))
	_, text, _ := strings.Cut(b.Read(index), "-->\n")
	b.Write(index, strings.Replace(text, "2026-05-01T09:00:00Z", "2026-05-01 11:00:00+02:00", 1))
	wantFindings(b, "")
	b.Edit(thread + " | refining | locking")
	wantFindings(b, "IDX-01 thread-index.md:0")
}

func TestARebuildRefusesBrokenSourcesButNotAConflictInTheIndex(t *testing.T) {
	b := clean(t)
	b.Edit(index+" = <<<<<<< a\n=======\n>>>>>>> b\n", leaf+" | # Lanes | # Roads")
	before := b.Files()
	if _, err := b.Open().Apply(workspace.Rebuild("")); err == nil {
		t.Fatal("the rebuild went ahead")
	}
	b.WantFiles(before)
	b.Edit(leaf + " | # Roads | # Lanes")
	b.Do(workspace.Rebuild(""))
	wantFindings(b, "")
}

func TestARebuildRefusesWhileAThreadIsOutsideASparseCheckout(t *testing.T) {
	b := clean(t)
	b.Write("project-brain/threads/far/thread.md", file("far", "Far", "status: active\nmaturity: refining\n"))
	b.Commit()
	b.Git("sparse-checkout", "set", "project-brain/tree", "project-brain/threads/retries")
	if _, err := b.Open().Apply(workspace.Rebuild("")); err == nil || !strings.Contains(err.Error(), "threads/far") {
		t.Errorf("got %v, want a refusal that names the thread", err)
	}
}
