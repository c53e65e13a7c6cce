package layer_test

import (
	_ "embed"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks/layer"
	"brainwatch/internal/sandbox"
)

//go:embed testdata/declared.txtar
var declaredFiles string

const namesKnowledge = ".ai/manifest.yaml | sections: | sections:\n  knowledge: knowledge"

func declareKinds(b *sandbox.Box) {
	b.Unpack(cleanFiles + declaredFiles)
	b.Edit(namesKnowledge)
	b.Git("init", "--quiet")
}

func TestDeclaredKinds(t *testing.T) {
	const (
		kinds, stop = ".ai/knowledge/kinds.yaml", "runbooks/night/stop.yaml"
		noteSchema  = ".ai/knowledge/schemas/note.schema.json"
	)
	var others []string
	for _, rule := range layer.Source().Rules {
		if rule.Code != "L-26" {
			others = append(others, rule.Code)
		}
	}
	sandbox.Rules(t, layer.Source(), declareKinds, []sandbox.Case{
		{
			Name: "once for each key", Want: "L-26 stop.yaml:1, L-26 stop.yaml:2, L-26 stop.yaml:3",
			Edits: edits(stop + " = safe: true\nminutes: '5'\nextra: x\n"),
		},
		{Name: "True is text", Edits: edits(stop + " | true | True"), Want: "L-26 stop.yaml:3"},
		{Name: "member", Edits: edits("drills.yaml | id: flood | safe: true"), Want: "L-26 drills.yaml:4"},
		{Name: "no members", Edits: edits("drills.yaml = other: 1\n"), Want: "L-01 drills.yaml:1"},
		{Name: "schema changes", Edits: edits(noteSchema + " | string | number"), Want: "L-26 cache.md:2"},
		{
			Name: "identity twice", Want: "L-04 drills.yaml:4, L-04 twin.yaml:1",
			Edits: edits("runbooks/twin.yaml = id: 1e3\n", "drills.yaml | flood | fire"),
		},
		{Name: "no frontmatter", Edits: edits(".ai/knowledge/notes/bare.md = # Bare\n"), Want: "L-01 bare.md:1"},
		{Name: "absent schema", Edits: edits("rm " + noteSchema), Want: "L-05 kinds.yaml:10"},
		{
			Name: "a reference leaves the schema", Want: "L-01 kinds.yaml:10",
			Edits: edits(noteSchema + ` = {"$ref": "shop/runbook/runbook.v1.schema.json"}`),
		},
		{Name: "built in", Edits: edits(kinds + " |   note: |   rule:"), Want: "L-04 kinds.yaml:7"},
		{Name: "unknown format", Edits: edits(kinds + " | markdown | prose"), Want: "L-01 kinds.yaml:8"},
		{
			Name: "ignored files and context documents are of no kind", Want: "L-26 stop.yaml:3",
			Edits: edits(
				".gitignore = .ai/local/\nscratch.yaml\n", "runbooks/scratch.yaml = x: 1\n", stop+" | true | 1",
				contextDocument(".ai/knowledge/notes", "notes", "order: 10", "order: 10\nseen: 1"),
			),
		},
	}, others...)
}

func TestEachDeclaredObjectIsAnArtifact(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	declareKinds(b)
	state := b.Open().State()
	var got []string
	for _, file := range []string{"drills.yaml", ".ai/knowledge/notes/cache.md"} {
		for _, artifact := range state.ArtifactsAt(b.Abs(file)) {
			got = append(got, artifact.Type+" "+artifact.ID+" "+artifact.Title)
		}
	}
	want := []string{
		"drill fire@5 fire", "drill flood@5 flood", "note .ai/knowledge/notes/cache.md The cache is cold on Mondays",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADeclaredFileMovesOnlyWithinItsKind(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	declareKinds(b)
	b.Write("notes.md", "[Stop](runbooks/night/stop.yaml)\n")
	mustMove(b, "1e3", "runbooks/halt.yaml")
	b.WantText("notes.md", "(runbooks/halt.yaml)")
	for to, want := range map[string]string{"docs/halt.yaml": "does not give", "halt": "editing its identity"} {
		if _, err := move(b, "1e3", to); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("to %s: got %v, want a refusal with %q", to, err, want)
		}
	}
}
