package tui

import "testing"

func TestAWalkStartsOnItsArtifactThoughAnOlderGraphArrivesLate(t *testing.T) {
	t.Parallel()
	h := demo(t)
	h.keys("4", "j", "j")
	h.graph.list.built = request{}
	late := h.build(h.graph.list)
	h.send(keyNamed("n"))
	h.send(late())
	h.see("Graph › fixed-retries", "▸ ● Retry every")
}
