package tui

import (
	"fmt"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/internal/sandbox"
)

func TestTheSelectionStaysOnItsItemAndANewFindingIsMarked(t *testing.T) {
	h := demo(t)
	h.keys("j", "j", "j")
	h.Edit("project-brain/threads/ordering/thread.md | locking | ripe")
	h.sync()
	h.see("▸ ✖ V-07 status is \"in-review\"", "new")
}

func TestTheDetailHasTheTagsThatANarrowListDrops(t *testing.T) {
	h := demo(t)
	h.keys("2", "/", "receiver can fail", "enter")
	h.see("implicated · 1 annotation", "reality")
}

func TestWithEverySourceGoneNothingIsCalledClean(t *testing.T) {
	h := demo(t)
	h.Edit("rm project-brain", "rm vault", "rm deliver", "rm .ai", "rm .review",
		"rm docs", "rm .claude", "rm AGENTS.md", "rm CLAUDE.md", "rm .brainwatch")
	h.sync()
	h.see("There is nothing to check", "!clean", "!proposals")
}

func TestTheGraphShowsTheCodeThatEnforcesARecord(t *testing.T) {
	h := demo(t)
	h.keys("2", "/implicated", "enter", "n", "/send.go enforces", "enter")
	h.see("▸ 3 │ // invariant", "func send(")
	selected := h.current().selected()
	if selected.line != 3 || selected.file != h.Abs("deliver/send.go") {
		t.Errorf("the editor would open %s:%d", selected.file, selected.line)
	}
}

func TestTheMouseClicksTabsAndRowsAndScrolls(t *testing.T) {
	h := demo(t)
	click := func(button tea.MouseButton, x, y int) {
		h.send(tea.MouseMsg{X: x, Y: y, Button: button, Action: tea.MouseActionPress})
	}
	click(tea.MouseButtonLeft, 22, tabsLine)
	click(tea.MouseButtonLeft, 10, 5)
	h.see("[2 Threads", "▸ Do receivers")
	click(tea.MouseButtonWheelDown, 10, 5)
	h.see("▸ A limit")
}

// BenchmarkKeyToFrame times Update and View alone. Matching and the detail run off the loop, for a later frame.
func BenchmarkKeyToFrame(b *testing.B) {
	box := sandbox.New(b, "-- project-brain/CONVENTIONS.md --\n---\n---\n")
	for i := range 10_000 {
		box.Write(fmt.Sprintf("project-brain/threads/t%d/thread.md", i), "---\nid: the-id\n---\n")
	}
	for name, keys := range map[string][]string{"listed": nil, "filtered": {"/owner", "enter"}, "typing": {"/"}} {
		h := start(b, box, 200, 55)
		h.keys(keys...)
		h.see("✖ 50000")
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				h.Update(keyNamed([]string{"j", "j", "k"}[i%3]))
				h.View()
			}
		})
	}
}
