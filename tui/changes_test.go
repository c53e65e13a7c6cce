package tui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/internal/sandbox"
)

// marker is in two parts, so that this file has no annotation of its own.
const marker = "invariant" + ": "

const storeFiles = `
-- store.invariants.md --
# Store

## Reality-based invariants

### One writer

**Invariant:** Only the holder of the lock writes.

**Scope:** The store.

**Mechanism:** A lock file.

**Evidence:** A test.

**Impossible if true:** Two writers.

**Verification:** Run the lock test.

**Status:** established

**Last refined:** 2026-01-05

## Chosen invariants
-- store.go --
package store

// ` + marker + `One writer (store.invariants.md)
func write() { lock() }
-- AGENTS.md --
# Agents

Be brief.
`

func committedStore(t *testing.T) *sandbox.Box {
	b := sandbox.New(t, storeFiles)
	b.Commit()
	return b
}

func TestTheChangesPaneFollowsSavesStagingAndCommits(t *testing.T) {
	t.Parallel()
	h := start(t, committedStore(t), 160, 35)
	if h.panes[changesIndex].built.state != nil {
		t.Fatal("the pane was built before anyone looked at it")
	}
	h.keys("9")
	h.see("Changes since HEAD", "Nothing has changed since the last commit")

	h.Edit("store.go | lock() | unlocked()")
	h.sync()
	h.see("Rules to keep 1", "Only the holder of the lock writes.", "Run the lock test.",
		"+ func write() { unlocked() }")

	h.Edit("store.invariants.md | established | provisional")
	h.Git("add", "--all")
	h.sync()
	h.see("Weakened 1", "record-demoted", "established → provisional", "- **Status:** established")

	h.Commit()
	h.sync()
	h.see("Nothing has changed since the last commit", "!Weakened")
}

func TestSinceOpensOnTheChangesOfAWholeBranch(t *testing.T) {
	t.Parallel()
	b := committedStore(t)
	b.Git("switch", "--quiet", "--create", "work")
	b.Edit("AGENTS.md | Be brief. | Be thorough.")
	b.Commit()
	h := startWith(t, b, Options{Since: "main"}, 120, 35)
	h.see("Changes since main", "- Be brief.", "+ Be thorough.")

	h.Git("branch", "--quiet", "--delete", "main")
	h.Write("AGENTS.md", "# Agents\n")
	h.sync()
	h.see("Nothing can be compared", "!Be thorough.")
}

func TestWithoutGitThereIsNoChangesPaneAndNoCommits(t *testing.T) {
	t.Parallel()
	h := start(t, sandbox.New(t, storeFiles), 160, 35)
	h.keys("9")
	h.see("no git repository", "!9 Changes")
	h.keys("ctrl+p", "One writer", "enter", "L")
	h.see("not in a git")
}

func TestCommitsListTheStatusAndTheDiffOfEach(t *testing.T) {
	t.Parallel()
	b := committedStore(t)
	b.Edit("store.invariants.md | established | provisional")
	b.Commit()
	h := start(t, b, 160, 35)
	h.keys("ctrl+p", "One writer", "enter", "L")
	h.see("Commits of store.invariants.md#one-writer", "- **Status:** established", "+ **Status:** provisional")
	h.keys("j")
	h.see("+ ### One writer", "+ **Status:** established")
}

func TestGoldenScreensOfAChangeUnderWay(t *testing.T) {
	t.Parallel()
	b := committedStore(t)
	b.Edit(
		"store.invariants.md | holder of the lock | first to ask",
		"store.go | { lock() } | { lock() }\n\n// "+marker+"One writter (store.invariants.md)",
		"AGENTS.md | Be brief. | Be thorough.",
	)
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		h := start(t, b, size[0], size[1])
		h.keys("9")
		shown := strings.ReplaceAll(h.screen(), b.Git("rev-parse", "--short=7", "HEAD"), "0000000")
		sandbox.Golden(t, fmt.Sprintf("../testdata/screens/weakened-%dx%d.txt", size[0], size[1]), shown+"\n")
	}
}

func TestNoDiffShowsASealedExploration(t *testing.T) {
	t.Parallel()
	h := start(t, sandbox.Demo(t), 160, 45)
	at := slices.IndexFunc(h.state.Artifacts(), func(artifact checks.Artifact) bool { return artifact.Sealed })
	sealed := h.state.Artifacts()[at]
	path := h.state.Show(sealed.Abs())
	h.Write(path, h.Read(path)+"\nThe secret finding.\n")
	h.keys("9", "g", "/"+sealed.ID, "enter")
	h.see("Only its author can read it", "!The secret finding")
	h.Git("commit", "--quiet", "--all", "--message", "Explore")
	h.keys("L")
	h.see("Commits of", "Only its author can read it", "!The secret finding")

	contents, err := h.workspace.Contents(h.state, path, true)
	h.Must(err)
	if all := fmt.Sprint(contents, *contents.Lineage); strings.Contains(all, "The secret finding") {
		t.Errorf("show gives the text away: %s", all)
	}
}
