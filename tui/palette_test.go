package tui

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestCCreatesAndSelectsWhatItMade(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("2", "c", "new thread", "enter", "Zebra crossing")
	h.see("+ title: Zebra crossing")
	h.WantFiles(before)
	h.keys("ctrl+s")
	if made := h.selectedOrZero().artifact; made == nil || made.Title != "Zebra crossing" {
		t.Errorf("selected %v, want the new thread", made)
	}
	h.keys("u")
	h.WantFiles(before)
}

func TestTheEditorOpensOnlyIfOneIsSet(t *testing.T) {
	h := demo(t)
	for editor, opens := range map[string]bool{"": false, "nano": true} {
		t.Setenv("VISUAL", "")
		t.Setenv("EDITOR", editor)
		if got := h.visit(&creation{file: "new.md"}) != nil; got != opens {
			t.Errorf("with EDITOR=%q, opens is %v, want %v", editor, got, opens)
		}
	}
}

func TestThePaletteRunsAKeyOnTheRowBelowIt(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", ":nghbrs")
	h.see("n neighbours")
	h.keys("enter")
	h.see("Graph › payload-limits")
}

func TestApplyingFromThePaletteShowsTheDiffFirst(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("4", "j", ":apply", "enter")
	h.see("Apply this?", "+ ")
	h.WantFiles(before)
}

func TestThePaletteStaysOpenWhenNothingHasTheName(t *testing.T) {
	h := demo(t)
	h.keys(":zzqqzz", "enter")
	h.see("Do: zzqqzz", "Nothing of that name")
}

func TestThePaletteSetsAnyKey(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", ":set any", "enter", "team", "enter", "core", "enter")
	h.WantText(limitThread, "team: core")
}

func TestThePaletteWritesABaseline(t *testing.T) {
	h := demo(t)
	h.keys(":baseline", "enter", "ctrl+s")
	h.WantText("brainwatch-baseline.json", "V-")
}

func TestGoldenOfferOfInitWhereThereIsNoSource(t *testing.T) {
	b := sandbox.New(t, "")
	h := startEmpty(t, b)
	sandbox.Golden(t, "../testdata/screens/no-source-80x24.txt", h.screen()+"\n")
	h.keys("enter", "enter", "c")
	h.see("new thread")
}

func TestThePaletteAddsAndRemovesOneEntryOfAList(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", ":add to", "enter", "tags", "enter", "one", "enter")
	h.keys(":add to", "enter", "tags", "enter", "two", "enter")
	h.keys(":remove from", "enter", "tags", "enter", "one", "enter")
	h.WantText(limitThread, "tags: [two]")
}

func TestAStatusMoveFromThePaletteTakesAReason(t *testing.T) {
	h := demo(t)
	h.keys("2", "ctrl+p", "retry-three-days", "enter", ":", "transition accepted", "enter", "It held up")
	h.see("reason", "+ It held up")
}
