package layer_test

import (
	"testing"

	"brainwatch/checks/layer"
	"brainwatch/internal/sandbox"
)

func TestIncompleteRecords(t *testing.T) {
	const (
		handover = ".ai/local/state/handovers/h.md = "
		sound    = "---\nschema_version: 1\ncreated_at: 2026-05-01T09:00:00Z\nhead: NONE\n---\n\nText.\n"
	)
	without := func(key string) []string {
		return edits(handover+sound, ".ai/local/state/handovers/h.md | "+key+" | other")
	}
	prepare := func(b *sandbox.Box) {
		b.Unpack(cleanFiles)
		b.Git("init", "--quiet")
	}
	sandbox.Rules(t, layer.Source(), prepare, []sandbox.Case{
		{
			Name: "bare", Want: "L-21 c.md:1",
			Edits: edits(handover+sound, ".ai/local/state/checkpoints/c.md = Text."),
		},
		{Name: "no version", Edits: without("schema_version"), Want: "L-21 h.md:1"},
		{Name: "no head", Edits: without("head"), Want: "L-21 h.md:1"},
		{Name: "no time", Edits: without("created_at"), Want: "L-21 h.md:1"},
		{
			Name: "decision", Want: "L-21 decisions.md:4",
			Edits: edits(".ai/local/state/decisions.md = <!--\n## Sample\n-->\n## 2026-05-01 — Queue\nTask: none\n"),
		},
	})
}
