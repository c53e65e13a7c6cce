package workspace_test

import (
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

const conflicted = "---\n<<<<<<< ours\nid: a\n=======\nid: b\n>>>>>>> theirs\n---\n"

func codesIn(b *sandbox.Box, path string, sources ...string) []string {
	options := b.Options()
	options.Sources = sources
	w, err := workspace.Open(options)
	b.Must(err)
	var codes []string
	for _, finding := range w.State().Findings() {
		if finding.Abs() == b.Abs(path) {
			codes = append(codes, finding.Code)
		}
	}
	return codes
}

func TestOneConflictIsOneFindingFromTheOwner(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Edit("notes/SCHEMA.md = # Schema\n", "mkdir notes/briefs")
	for path, want := range map[string]string{
		"notes/briefs/a.invariants.md":              "K-01",
		"project-brain/attachments/a.invariants.md": "I-01", // the brain claims it, and has nothing to say
		"project-brain/tree/a.invariants.md":        "V-06",
	} {
		b.Write(path, conflicted)
		if got := codesIn(b, path); !slices.Equal(got, []string{want}) {
			t.Errorf("%s has %v, want only %s", path, got, want)
		}
	}
	if got := codesIn(b, "notes/briefs/a.invariants.md", "contracts"); !slices.Equal(got, []string{"I-01"}) {
		t.Errorf("without the vault it has %v, want I-01", got)
	}
}

func TestASourceThatOnlyScansAFileDoesNotOwnIt(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	const leaf = "project-brain/tree/large.md"
	b.Write(leaf, conflicted+strings.Repeat("More than the scan for annotations reads.\n", 50_000))
	results := slices.Clone(b.Open().State().Results)
	slices.Reverse(results) // the scan comes first, as it does before a general source
	var found []checks.Finding
	for _, result := range results {
		found = append(found, result.FindingsIn(model.Relative(result.Dir(), b.Abs(leaf)))...)
	}
	before := sandbox.Brief(found)
	after := sandbox.Brief(checks.WithoutRepeatedFaults(found, results))
	if !strings.Contains(before, "I-43") || strings.Contains(after, "I-43") || !strings.Contains(after, "V-06") {
		t.Errorf("%s became %s, want the scan's I-43 dropped for the brain's V-06", before, after)
	}
}

func wantOwned(t *testing.T, b *sandbox.Box, site checks.Site, owned map[string]bool) {
	t.Helper()
	for path, want := range owned {
		if got := site.OwnedEarlier(b.Abs(path)); got != want {
			t.Errorf("OwnedEarlier(%s) is %v, want %v", path, got, want)
		}
	}
}

func TestASourceKnowsWhatEarlierOnesOwn(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Edit("mkdir .review")
	options := b.Options()
	options.Sources = []string{"review"}
	w, err := workspace.Open(options)
	b.Must(err)
	wantOwned(t, b, w.State().Views("review")[0].Site(), map[string]bool{
		".ai/repo/adrs": true, ".ai/repo/skills/a/SKILL.md": true, "project-brain/AGENTS.md": true,
		"src/a.invariants.md": true, "AGENTS.md": false, ".review/u/unit.json": false, "notes/decisions/a.md": false,
	})
	b.Edit("notes/SCHEMA.md = # Schema\n", "mkdir notes/briefs")
	wantOwned(t, b, w.Sync().Views("review")[0].Site(), map[string]bool{"notes/decisions/a.md": true})
}

func TestARootThatIsTheWorkspaceOwnsOnlyItsArtifacts(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, `
-- SCHEMA.md --
-- CONVENTIONS.md --
-- AGENTS.md --
-- tree/leaf.md --
-- briefs/owed.md --
-- docs/adr/0001-plain.md --
-- docs/typed.md --
---
id: typed
type: design-brief
---
-- .claude/typed.md --
---
id: hidden
type: design-brief
---
-- .review/u/notes.txt --
`)
	wantOwned(t, b, b.Open().State().Views("review")[0].Site(), map[string]bool{
		"tree/leaf.md": true, "briefs/owed.md": true, "docs/typed.md": true,
		"AGENTS.md": false, "docs/adr": false, "docs/adr/0001-plain.md": false, ".claude/typed.md": false,
	})
}
