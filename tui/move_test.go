package tui

import "testing"

func TestMRenamesAfterItsDiff(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("2", "j", "j")
	h.see("▸ A limit", "m move")
	h.keys("m", "a-size-limit")
	h.see("Move payload-limits?", "+ id: a-size-limit")
	h.WantFiles(before)
	h.keys("enter")
	h.see("moved payload-limits to a-size-limit")
	h.WantText("project-brain/threads/a-size-limit/thread.md", "id: a-size-limit")
	h.keys("u")
	h.WantFiles(before)
}

func TestTheGraphStaysOnAnArtifactThatIsRenamed(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", "n", "m", "size-limit", "enter")
	h.see("Graph › size-limit", "!is gone")
}

func TestAMoveOntoAnotherArtifactIsRefused(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("2", "/payload", "enter", "m", "signing-keys")
	h.see("refused")
	h.keys("enter")
	h.see("signing-keys▏", "Nothing was written")
	h.WantFiles(before)
}

func TestMOnAFindingMovesItsArtifact(t *testing.T) {
	h := demo(t)
	h.keys("j", "j", "j", "m", "rotation")
	h.see("Move signing-keys?")
}

func TestTheSelectionFollowsARenamedArtifactDownTheList(t *testing.T) {
	h := demo(t)
	h.keys("3", "/active thread", "enter")
	h.see("▸ Do receivers")
	h.keys("m", "zz-ordering", "enter")
	h.see("moved ordering", "▸ Do receivers")
}
