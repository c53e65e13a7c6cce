package tui

import "testing"

func TestMRenamesAfterItsDiff(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("2", "j", "j")
	h.see("▸ A limit", "m move")
	h.keys("m", "a-size-limit", "enter")
	h.see("Move payload-limits?", "+ id: a-size-limit")
	h.WantFiles(before)
	h.keys("a")
	h.see("moved payload-limits to a-size-limit")
	h.WantText("project-brain/threads/a-size-limit/thread.md", "id: a-size-limit")
	h.keys("u")
	h.WantFiles(before)
}

func TestTheGraphStaysOnAnArtifactThatIsRenamed(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", "n", "m", "size-limit", "enter", "a")
	h.see("Graph › size-limit", "!is gone")
}

func TestAMoveOntoAnotherArtifactIsRefused(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("2", "/payload", "enter", "m", "signing-keys", "enter")
	h.see("refused", "!a apply")
	h.keys("a", "enter")
	h.WantFiles(before)
}

func TestMOnAFindingMovesItsArtifact(t *testing.T) {
	h := demo(t)
	h.keys("j", "j", "j", "m", "rotation", "enter")
	h.see("Move signing-keys?")
}

func TestTheSelectionFollowsARenamedArtifactDownTheList(t *testing.T) {
	h := demo(t)
	h.keys("3", "/active thread", "enter")
	h.see("▸ Do receivers")
	h.keys("m", "zz-ordering", "enter", "a")
	h.see("moved ordering", "▸ Do receivers")
}
