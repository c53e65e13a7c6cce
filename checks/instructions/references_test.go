package instructions_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// citingProject has ' for each backtick.
const citingProject = `
-- .gitignore --
dist/
-- .gitmodules --
[submodule "lib"]
	path = lib
-- CLAUDE.md --
@docs/release.md.
Write as in @./docs/style.md
-- web/AGENTS.md --
Read [the style](../docs/style.md#units), [twice](../docs/style.md).
[Ports](mdc:docs/ports.md), [ports](/docs/ports.md?plain=1) and [ports](docs/ports.md).
The chart is './src/chart.ts:4'.
The solver is in 'solver/', and waves in 'solver/waves.go::Sum'.
Time comes from 'util/clock.ts', and a model would go in 'solver/storm.go'.
-- .claude/skills/plot/SKILL.md --
---
name: plot
description: Plots.
---
Use 'colours.md', 'docs/plots.md' and [these](../../../docs/plots.md).
-- .claude/skills/plot/colours.md --
Blue.
-- plugin/tool/SKILL.md --
---
name: tool
description: Helps.
---
Edit 'plugin/tool/config.json'.
-- plugin/tool/config.json --
{}
-- docs/release.md --
Tag, then push.
-- docs/style.md --
Metres.
-- docs/ports.md --
Skarvik.
-- docs/plots.md --
Lines.
-- web/src/chart.ts --
export const chart = 1;
-- solver/waves.go --
package solver
-- util/clock.ts --
export const now = 2;
`

func prepareCiting(b *sandbox.Box) {
	b.Unpack(strings.ReplaceAll(citingProject, "'", "`"))
	b.Commit()
}

func TestReferencesThatLeadNowhere(t *testing.T) {
	var others []string
	for _, rule := range instructions.Source().Rules {
		if !slices.Contains([]string{"A-10", "A-11", "A-12"}, rule.Code) {
			others = append(others, rule.Code)
		}
	}
	edits := func(edits ...string) []string { return edits }
	sandbox.Rules(t, instructions.Source(), prepareCiting, []sandbox.Case{
		{
			Name: "an import moves", Edits: edits("mv docs/release.md docs/ship.md"),
			Want: "A-10 CLAUDE.md:1", Fixed: "@docs/ship.md.",
		},
		{
			Name: "no import can hold a space", Edits: edits("rm docs/release.md", "docs/a b.md = Tag, then push.\n"),
			Want: "A-10 CLAUDE.md:1",
		},
		{
			Name: "a deleted target is no example", Edits: edits("mv docs/style.md style.md"),
			Want:  "A-10 CLAUDE.md:2, A-11 AGENTS.md:1",
			Fixed: "@./style.md",
		},
		{
			Name:  "only links fall back on the root",
			Edits: edits("web/CLAUDE.md = @docs/style.md\n[a](docs/style.md)"),
			Want:  "A-10 CLAUDE.md:1",
		},
		{
			Name: "a cited file and its directory go", Edits: edits("rm solver/waves.go", "rm solver"),
			Want: "A-12 AGENTS.md:4, A-12 AGENTS.md:4",
		},
		{
			Name: "a path moves", Edits: edits("mv web/src/chart.ts web/plot.ts"),
			Want: "A-12 AGENTS.md:3", Fixed: "`./plot.ts:4`",
		},
		{Name: "what is excused", Edits: edits(
			"mv util/clock.ts web/util/clock.ts", "rm plugin/tool/config.json",
			"rm web/src/chart.ts", ".gitignore = dist/\nchart.ts\n",
			"docs/AGENTS.md = @a.md [a](../dist/a.js) [b](../lib/b.md) [c](../../c.md) [d](../.git/d.txt)\n"+
				"[e](e.invariants.md) [f]({f}.md) [g](your-g.md)\n\nIt generates [h](h.md).",
		)},
	}, others...)
}

func TestFixesKeepBasePrefixAndSuffix(t *testing.T) {
	b := sandbox.New(t, "")
	prepareCiting(b)
	b.Edit("mv docs manual", "mv solver model")
	b.Commit()
	b.Edit("mv manual/ports.md manual/harbours.md")
	b.Commit()
	b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	b.WantText("web/AGENTS.md",
		"[the style](../manual/style.md#units), [twice](../manual/style.md).",
		"(mdc:manual/harbours.md), [ports](/manual/harbours.md?plain=1) and [ports](manual/harbours.md).",
		"`model/`, and waves in `model/waves.go::Sum`", "`solver/storm.go`")
	b.WantText("CLAUDE.md", "@manual/release.md.\n", "@./manual/style.md")
	if left := sandbox.Verdict(b.Open().State()); strings.Contains(left, "A-1") {
		t.Errorf("after the fixes:\n%s", left)
	}
}

func TestAPathIsStaleOnlyIfItWasTrueWhenWritten(t *testing.T) {
	b := sandbox.New(t, "")
	prepareCiting(b)
	b.Edit("rm util/clock.ts")
	removal := b.Commit()
	b.Edit("util/AGENTS.md = Do not bring back `util/clock.ts`.")
	b.Commit()
	found := b.Open().State().Findings()
	if got, want := sandbox.Brief(found), "A-12 AGENTS.md:5"; got != want {
		t.Fatalf("found %q, want %q", got, want)
	}
	if !strings.Contains(found[0].Message, removal[:7]) {
		t.Errorf("%q does not name the commit %s", found[0].Message, removal)
	}
}

func TestNothingBehindALinkOutOfTheWorkspaceIsDead(t *testing.T) {
	b := sandbox.New(t, "-- AGENTS.md --\n[a](shared/a.md)\n[b](manual/b.md)\n[c](manual/c.md)\n-- docs/c.md --\n")
	if err := os.Symlink(t.TempDir(), b.Abs("shared")); err != nil {
		t.Skip(err)
	}
	b.Must(os.Symlink("docs", b.Abs("manual")))
	if got, want := sandbox.Brief(b.Open().State().Findings()), "A-11 AGENTS.md:2"; got != want {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestWhatASparseCheckoutLeavesOutIsNotDead(t *testing.T) {
	b := sandbox.New(t, "")
	prepareCiting(b)
	b.Edit(".claude/rules/solver.md = ---\npaths: solver/*.go\n---\n[a](../../docs/absent.md)\n`make solve`",
		"Makefile = all:", "solver/Makefile = solve:")
	if err := os.Symlink("../docs/style.md", b.Abs("web/CLAUDE.md")); err != nil {
		t.Skip(err)
	}
	b.Commit()
	b.Git("sparse-checkout", "set", "web", ".claude")
	if got, want := sandbox.Brief(b.Open().State().Findings()), "A-11 solver.md:4"; got != want {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestOnlyAFileOfTheSameNameIsAHint(t *testing.T) {
	b := sandbox.New(t, "-- AGENTS.md --\n[a](docs/tides.md)\n[b](docs/rules/)\n-- web/rules/tides.md --\n")
	state := b.Open().State()
	found := state.Findings()
	if len(found) != 2 {
		t.Fatalf("found %q, want both links", sandbox.Brief(found))
	}
	for i, want := range []bool{true, false} {
		if remedy := state.Remedy(found[i]); strings.Contains(remedy.Hint, "web/rules") != want || remedy.Fix != nil {
			t.Errorf("%s: the remedy is %+v", found[i].Message, remedy)
		}
	}
}

func TestAMoveKeepsReferencesTrue(t *testing.T) {
	b := sandbox.New(t, "")
	prepareCiting(b)
	b.Edit("AGENTS.md = See `web/AGENTS.md:2`, `.claude/skills/plot/` and [it](mdc:web/AGENTS.md#top).",
		"CLAUDE.md = @web/AGENTS.md")
	move := func(name, to string) {
		artifact, err := b.Open().State().Resolve(name)
		b.Must(err)
		b.Do(workspace.Move(artifact.Ref, to))
	}
	move("web/AGENTS.md", "apps/site/AGENTS.md")
	move("plot", "draw")
	b.WantText("CLAUDE.md", "@apps/site/AGENTS.md")
	b.WantText("AGENTS.md", "`apps/site/AGENTS.md:2`, `.claude/skills/draw/` and [it](mdc:apps/site/AGENTS.md#top)")
	b.WantText("apps/site/AGENTS.md", "(../../docs/style.md#units)", "`../../web/src/chart.ts:4`", "`solver/`",
		"(mdc:docs/ports.md), [ports](/docs/ports.md?plain=1) and [ports](docs/ports.md)")
	b.WantText(".claude/skills/draw/SKILL.md", "`colours.md`, `docs/plots.md` and [these](../../../docs/plots.md)")
}

func TestTheGraphOfInstructions(t *testing.T) {
	b := sandbox.New(t, "-- AGENTS.md --\n@web/AGENTS.md, `chart.ts`, `a/b` and [gone](gone.md)\n"+
		"-- web/AGENTS.md --\n[up](../CLAUDE.md)\n-- web/chart.ts --\n"+
		"-- .claude/rules/web.md --\n---\npaths: web/*\n---\n")
	if err := os.Symlink("AGENTS.md", b.Abs("CLAUDE.md")); err != nil {
		t.Skip(err)
	}
	state := b.Open().State()
	for name, want := range map[string]string{
		"AGENTS.md": "outgoing cites web/chart.ts, outgoing imports web/AGENTS.md, outgoing links gone.md, " +
			"incoming aliases CLAUDE.md, incoming extends web/AGENTS.md, incoming links web/AGENTS.md",
		"web/AGENTS.md": "outgoing extends AGENTS.md, outgoing links AGENTS.md, " +
			"incoming applies-to .claude/rules/web.md, incoming imports AGENTS.md",
		".claude/rules/web.md": "outgoing applies-to web/AGENTS.md, outgoing applies-to web/chart.ts",
	} {
		artifact, err := state.Resolve(name)
		b.Must(err)
		var edges []string
		for _, edge := range state.Edges(artifact) {
			edges = append(edges, fmt.Sprint(edge.Direction, " ", edge.Kind, " ", edge.NeighbourID()))
		}
		if got := strings.Join(edges, ", "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}
