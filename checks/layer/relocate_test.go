package layer_test

import (
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	rule     = ".ai/rules/small.md"
	decision = ".ai/adrs/0001-queue.md"
	skill    = ".ai/skills/ship/SKILL.md"
)

// linked is the clean layer, with a reference of each sort.
func linked(t *testing.T, more ...string) *sandbox.Box {
	b := sandbox.New(t, cleanFiles)
	b.Edit(
		"notes.md = [a](.ai/project/issues/A.yaml) [s](.ai/skills/ship/run.sh) [d](.ai/adrs/0001-queue.md#context)\n",
		".ai/skills/ship/run.sh = make\n",
		".ai/rules/other.v1.md = "+strings.Replace(original(rule), "small", "big\ndepends_on:\n  - 'small@1'", 1),
		skill+" | status | related:\n  - ship\n  - file:.ai/rules/small.md#top\nstatus",
		second+" | [A] | [A]   # first\nprofile: \"quick\"\nscope: [.ai/skills/ship/]",
		second+" | title | evidence:\n  - covers: tests\n    artifact: .ai/skills/ship/run.sh\ntitle",
		contextDocument(".ai/rules", "rules", "extend", "replace\nsupersedes: top"),
		".ai/rules/README.md | order | tracks: [\":!.ai/skills/ship/*.sh\"]\norder",
	)
	b.Edit(more...)
	return b
}

func move(b *sandbox.Box, name, to string) (workspace.Plan, error) {
	w := b.Open()
	artifact, err := w.State().Resolve(name)
	b.Must(err)
	return w.Apply(workspace.Move(artifact.Ref, to))
}

func mustMove(b *sandbox.Box, name, to string) {
	b.Helper()
	_, err := move(b, name, to)
	b.Must(err)
	if got := sandbox.Brief(b.Open().State().Findings()); got != "" {
		b.Fatalf("moving %s to %s gives %s", name, to, got)
	}
}

func TestARenameTakesEveryReferenceAlongAndCanBeReversed(t *testing.T) {
	for _, c := range []struct{ id, to, file, want string }{
		{"A", "C", second, "[C]   # first"},
		{"A", "C", "notes.md", "issues/C.yaml"},
		{"M1", "M9", first, "milestone: M9"},
		{"quick", "fast", policy, "default: fast"},
		{"quick", "fast", second, `profile: "fast"`},
		{"small", "tiny", ".ai/rules/other.v1.md", "'tiny@1'"},
		{"small", "tiny", decision, "[rule:tiny, "},
		{"small", "tiny", skill, "file:.ai/rules/tiny.md#top"},
		{"big", "large", ".ai/rules/other.v1.md", "id: large"},
		{"ask", "query", ".ai/prompts/query.md", "name: query"},
		{"ship", "sail", ".ai/skills/sail/SKILL.md", "  - sail\n"},
		{"ship", "sail", second, "scope: [.ai/skills/sail/]"},
		{"ship", "sail", second, "artifact: .ai/skills/sail/run.sh"},
		{"ship", "sail", ".ai/rules/README.md", `":!.ai/skills/sail/*.sh"`},
		{"adr-0001", "adr-0007", "notes.md", "0007-queue.md#context"},
		{"top", "root", ".ai/rules/README.md", "supersedes: root"},
	} {
		t.Run(c.id+" in "+c.file, func(t *testing.T) {
			b := linked(t)
			for file, text := range b.Files() {
				b.Write(file, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
			}
			before := b.Files()
			mustMove(b, c.id, c.to)
			b.WantText(c.file, c.want)
			mustMove(b, c.to, c.id)
			b.WantFiles(before)
		})
	}
}

func TestAPathKeepsTheID(t *testing.T) {
	b := linked(t)
	mustMove(b, "small", ".ai/rules/style/")
	b.WantText(skill, "file:.ai/rules/style/small.md#top")
	mustMove(b, "adr-0001", ".ai/adrs/0001-log.md")
	b.WantText("notes.md", "0001-log.md#context")
	mustMove(b, "adr-0001", "0002-queue")
	b.WantText(".ai/adrs/0002-queue.md", "id: adr-0002")
}

func TestAMoveFinishesOneThatWasMadeByHand(t *testing.T) {
	for _, c := range []struct{ id, to, byHand string }{
		{"A", "C", first + " .ai/project/issues/C.yaml"},
		{"ship", "sail", ".ai/skills/ship .ai/skills/sail"},
		{"adr-0001", "adr-0007", decision + " .ai/adrs/0007-queue.md"},
		{"small", "tiny", rule + " .ai/rules/tiny.md"},
	} {
		whole, finished := linked(t), linked(t, "mv "+c.byHand)
		mustMove(whole, c.id, c.to)
		if c.id == "small" { // a rule goes by its id, wherever it lies
			mustMove(finished, c.id, c.to)
		} else {
			mustMove(finished, c.to, c.to)
		}
		finished.WantFiles(whole.Files())
	}
}

func vendoring(text string) []string {
	manifest := "rules:\n  - {file: a.md, sha256: " + hash(text) + "}\n"
	return edits(".ai/rules/vendor/p/manifest.yaml = "+manifest, ".ai/rules/vendor/p/a.md = "+text)
}

func TestAMoveIsRefusedWithItsReason(t *testing.T) {
	vendored := vendoring(strings.Replace(original(rule), "id: small", "id: pinned\ndepends_on: [small@1]", 1))
	seal := hash("majordomus.plan-event/v1\nplan_start\nA\n2026-05-01\n")
	sealed := edits(first + " | title | started_at: 2026-05-01\nstarted_event: sha256:" + seal + "\ntitle")
	for _, c := range []struct {
		id, to, want string
		edits        []string
	}{
		{"A", "B", "B is taken by", nil},
		{"A", "M1", "M1 is taken by", nil},
		{"small", "big", "big is taken by", nil},
		{"small", "a@2", "is not letters", nil},
		{"A", "nul", "Windows reserves", nil},
		{"adr-0001", "queue", "is not adr- and four digits", nil},
		{"top", "Top", "is not lower-case", nil},
		{"A", ".ai/project/milestones/", "the manifest has no issue at", nil},
		{"A", ".ai/project/issues/C.yaml", "is the place of C", nil},
		{"A", "C", "repair it first", edits(first + " = id: A\n  x\n\ty: [\n")},
		{"A", "C", "started_event seals the id", sealed},
		{"pinned", "loose", "is vendored", vendored},
		{"big", ".ai/rules/vendor/p/", "lies in a vendored package", vendored},
		{"small", "tiny", "a.md:3 names small@1", vendored},
		{"quick", "fast", "a hash of the profiles", projected("file", "a\n")},
		{"small", "tiny", "AGENTS.md:2 names", projected("file", "[it](.ai/rules/small.md)\n")},
	} {
		b := linked(t, c.edits...)
		before := b.Files()
		if _, err := move(b, c.id, c.to); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("moving %s to %s gives %v, want %q", c.id, c.to, err, c.want)
		}
		b.WantFiles(before)
	}
}

func TestOnlyWhatAHashSealsIsFrozen(t *testing.T) {
	const link = "[it](.ai/rules/small.md)\n"
	b := linked(t, projected("region", "a\n", "AGENTS.md | Mine.\n | "+link, "gone.md = Back again.")...)
	mustMove(b, "small", "tiny")
	b.WantText("AGENTS.md", "[it](.ai/rules/tiny.md)")

	b = linked(t, append(projected("region", link), vendoring("[it](../../small.md)\n")...)...)
	for _, reference := range b.Open().State().References().Into(b.Abs(rule)) {
		if reference.Kind == "link" {
			t.Errorf("a move could edit %s", reference.File)
		}
	}
}

func TestAMentionInAFrozenFileGetsARemark(t *testing.T) {
	b := linked(t, projected("file", "Read `.ai/rules/small.md`.\n")...)
	plan, err := move(b, "small", "tiny")
	b.Must(err)
	if got := strings.Join(plan.Remarks, "\n"); !strings.Contains(got, "AGENTS.md still mentions "+rule) {
		t.Errorf("the remarks are %q", got)
	}
}
