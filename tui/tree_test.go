package tui

import (
	"fmt"
	"slices"
	"testing"

	"brainwatch/internal/sandbox"
)

const smallBrain = `-- project-brain/CONVENTIONS.md --
---
---
-- project-brain/threads/cache/thread.md --
---
id: cache
title: A cache
status: active
maturity: refining
owner: ada@example.com
assigned_to: [bo@example.com]
---
-- project-brain/threads/cache/open-questions.md --
Who evicts?
-- project-brain/threads/cache/tree-staging/storage/lru.md --
---
id: lru
title: Evict the oldest
status: draft
---
-- project-brain/threads/shards/thread.md --
---
id: shards
title: Shards
status: parked
owner: ada@example.com
parked_reason: one disk is enough
unpark_trigger: a second region
---
-- project-brain/tree/storage/NODE.md --
---
id: storage
title: Storage
---
-- project-brain/tree/storage/sqlite.md --
---
id: sqlite
title: Use SQLite
status: decided
---
-- project-brain/tree/storage/cold/tapes.md --
---
id: tapes
title: Keep tapes
status: in-review
---
`

func smallTree(t *testing.T, width, height int) *harness {
	h := start(t, sandbox.New(t, smallBrain), width, height)
	h.keys("2")
	return h
}

func (h *harness) wantRows(titles ...string) {
	h.Helper()
	var got []string
	for _, row := range h.current().rows() {
		got = append(got, row.Title)
	}
	if !slices.Equal(got, titles) {
		h.Fatalf("got rows %q, want %q", got, titles)
	}
}

func TestGoldenScreensOfTheTree(t *testing.T) {
	t.Parallel()
	scenes := [][]string{{"tree", "z", "j", "j", "j"}, {"tree-filtered", "/storage status:decided", "enter"}}
	for _, size := range [][2]int{{80, 24}, {160, 45}} {
		h := smallTree(t, size[0], size[1])
		for _, scene := range scenes {
			h.keys(scene[1:]...)
			sandbox.Golden(t, fmt.Sprintf("../testdata/screens/%s-%dx%d.txt", scene[0], size[0], size[1]),
				h.screen()+"\n")
		}
	}
}

func TestRowsAndHeadingsFoldAndStaySoThroughARefresh(t *testing.T) {
	t.Parallel()
	h := smallTree(t, 120, 35)
	h.see("▸ A cache [+2]", "z unfold")
	h.keys("l", "j")
	h.see("▸   open-questions.md", "Who evicts?", "staged")
	h.keys("G", "h", "h", "h", "h")
	h.see("▸ Storage [+3]")
	h.Edit("project-brain/threads/cache/notes.md = a")
	h.sync()
	h.wantRows("A cache", "notes.md", "open-questions.md", "Evict the oldest", "Shards", "Storage")
	h.keys("z", "Z", "Z")
	h.see("▸ Tree [+4]", "Active [+4]", "Parked [+1]")
	h.keys("enter", "Z")
	h.see("Keep tapes", "notes.md")
}

func TestTheFilterTakesFieldsAndReachesFoldedRows(t *testing.T) {
	t.Parallel()
	h := smallTree(t, 120, 35)
	for filter, want := range map[string][]string{
		"storage status:decided": {"Storage", "Use SQLite"},
		"STATUS:park,in-":        {"Shards", "Storage", "cold/", "Keep tapes"},
		"type:note":              {"A cache", "open-questions.md"},
		"@bo":                    {"A cache"},
		"@ada":                   {"A cache", "Shards"},
		"@example":               nil,
		"status:parked cache":    nil,
	} {
		h.keys("/" + filter)
		h.wantRows(want...)
		h.keys("esc")
	}
}

func TestAMatchStaysSelectedOnceTheFilterIsGone(t *testing.T) {
	t.Parallel()
	h := smallTree(t, 120, 35)
	h.keys("/oldest", "enter", "esc")
	h.see("▸   Evict the oldest", "Shards")
}

func TestGoToUnfoldsTheTreeAndLiftsAFilter(t *testing.T) {
	t.Parallel()
	h := smallTree(t, 120, 35)
	h.keys("/sqlite", "enter", "ctrl+p", "open-questions", "enter")
	h.see("▸   open-questions.md", "Who evicts?")
}

func TestARowThatIsAwaitedIsRevealed(t *testing.T) {
	t.Parallel()
	h := smallTree(t, 120, 35)
	ref := h.current().selected().artifact.Ref
	ref.Path = "threads/cache/notes.md"
	h.current().reveal(ref)
	h.Edit("project-brain/threads/cache/notes.md = a")
	h.sync()
	h.see("▸   notes.md")
}

func TestTheDetailSaysWhyAThreadIsParked(t *testing.T) {
	t.Parallel()
	h := smallTree(t, 120, 35)
	h.see("assigned_to  bo@example.com")
	h.keys("j")
	h.see("parked_reason   one disk is enough", "unpark_trigger  a second region")
}

func TestWithoutABrainTheTreeIsTheIndex(t *testing.T) {
	t.Parallel()
	h := start(t, sandbox.New(t, "-- AGENTS.md --\nBe brief.\n"), 120, 35)
	h.keys("2")
	h.see("2 Index", "!Threads")
}
