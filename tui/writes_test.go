package tui

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestWriteKeysRestWhenTheSelectedItemVanishesOrItsDiffChanges(t *testing.T) {
	for _, edit := range []string{" | exploring | locking", " | the spike | the trial"} {
		h := demo(t)
		h.keys("j", "j", "j")
		h.Edit(keysThread + edit)
		h.sync()
		before := h.Files()
		h.send(keyNamed("a"))
		h.see("has just changed")
		h.WantFiles(before)
	}
}

func TestAFileThatChangedBehindThePreviewIsNotWritten(t *testing.T) {
	h := demo(t)
	h.keys("j", "j", "j")
	h.Edit(keysThread + " | the spike | the trial")
	h.keys("a")
	h.see("changed since the preview", "+ maturity: locking   # since the trial")
	h.WantText(keysThread, "maturity: exploring")
}

func TestPastedTextIsNeverKeys(t *testing.T) {
	h := demo(t)
	h.keys("j")
	before := h.Files()
	h.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("a"), Paste: true})
	h.keys("aaa")
	h.WantFiles(before)
}

func TestApplyingAllShowsASummaryAndOneUndoTakesItBack(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("A")
	h.see("Apply these fixes?", "V-07")
	h.WantFiles(before)
	h.keys("a")
	h.see("applied 6 fixes · u undoes it", "✖ 1 ")
	h.keys("u")
	h.WantFiles(before)
}

func TestApplyingAllIsOffDuringAMerge(t *testing.T) {
	h := demo(t)
	h.Write(".git/MERGE_HEAD", h.Git("rev-parse", "HEAD"))
	h.keys("4", "A")
	h.see("merge in progress", "Applying all is off")
}

func TestMarkedProposalsAreDeclinedTogetherAndApplyingOneNeverCascades(t *testing.T) {
	h := demo(t)
	h.keys("4", "j", "j", "space", "space", "d", "later", "enter")
	h.see("declined 2 proposals", "Declined")
	h.keys("g", "j", "a", "6")
	h.see("I3 Move spent", "READY")
	h.WantText(".ai/repo/project/issues/I3.yaml", "!started_at")
}

func TestHistoryListsEditsAndUndoesAnyEntry(t *testing.T) {
	h := demo(t)
	h.keys("j", "a", "H")
	h.see("On disk", "deliver/send.go", "In the ledger")
	h.keys("G", "a")
	h.WantText("deliver/send.go", "every delivery")
}
