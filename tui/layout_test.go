package tui

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/internal/sandbox"
)

func TestANarrowTerminalGivesEachBoxTheRoomThatTheOtherDoesNotNeed(t *testing.T) {
	t.Parallel()
	h := start(t, sandbox.Demo(t), 80, 24)
	for _, c := range []struct{ rows, lines, want int }{
		{40, 2, 16}, {40, 40, 8}, {10, 2, 12}, {2, 40, 5}, {2, 2, 8}, {40, 0, 17},
	} {
		h.current().shown = make([]int, c.rows)
		h.detail.page.lines = make([]string, c.lines)
		if got := h.layout(); got.list.height != c.want || got.detail.height != 20-c.want {
			t.Errorf("%d rows and %d lines are laid out as %v, want a list of %d", c.rows, c.lines, got, c.want)
		}
	}
}

func TestNineTabsFitIn80ColumnsWithTheirTitles(t *testing.T) {
	var tabs []tab
	for i, title := range strings.Fields("Violations Threads Graph Proposals Rebuild Plan Review Tasks Changes") {
		tabs = append(tabs, tab{string(rune('1' + i)), title, 1000, true})
	}
	for active := range tabs {
		line := strings.Join(fitTabs(tabs, active, 80), "")
		if ansi.StringWidth(line) > 80 || !strings.Contains(line, tabs[active].title) {
			t.Errorf("got %q, want 80 columns with the whole of %q", line, tabs[active].title)
		}
		for _, tab := range tabs {
			if want := tab.key + " " + tab.title[:4]; !strings.Contains(line, want) {
				t.Errorf("got %q, want %q in it", line, want)
			}
		}
	}
}

func TestOnlyAWorkspaceThatIsCleanAtTheStartOpensOnTheSecondPane(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- docs/adr/0001-use-go.md --\n# 1. Use Go\n\nDate: 2024-01-01\n\n## Status\n\nAccepted\n")
	h := start(t, b, 80, 24)
	h.see("✓ clean", "[2 ")
	h.keys("1")
	b.Edit("docs/adr/0001-use-go.md | Use Go | Use Rust")
	h.sync()
	h.see("✓ clean", "[1 Violations")
	demo(t).see("[1 Violations")
}

func TestTheCursorGoesToTheNextOpenRow(t *testing.T) {
	t.Parallel()
	h := demo(t)
	h.keys("4")
	rows := h.current().rows()
	last := len(rows) - 1
	wantOn := func(row *item) {
		t.Helper()
		if got := h.current().selected(); got.key != row.key {
			t.Fatalf("the cursor is on %q, want %q", got.Title, row.Title)
		}
	}
	h.keys("d", "enter")
	wantOn(rows[1])
	h.keys("a")
	wantOn(rows[2])
	before := h.Files()
	h.send(keyNamed("a"))
	h.WantFiles(before)
	h.keys("G", "k")
	wantOn(rows[last])
	h.keys("d", "enter")
	wantOn(rows[last-1])
	h.keys("d", "esc", ":baseline", "enter", "ctrl+s")
	h.see("u undoes it")
	wantOn(rows[last-1])
}

func TestTheDiffOfAGeneratedFileIsFoldedUnlessTheWriteIsAboutIt(t *testing.T) {
	t.Parallel()
	h := start(t, sandbox.Demo(t), 160, 90)
	h.keys("5")
	h.see("!(generated,")
	h.keys("1", "A", "a", "2", "/Do receivers", "enter", "t", "/archived", "enter")
	h.see("thread-index.md (generated, +", "!+ |", "!- |")
	h.keys("v")
	h.see("!(generated,", "- |")
}
