package kinds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const bakery = `
-- .brainwatch/config.yaml --
version: 1
kinds:
  recipe:
    files: recipes/*.md
    id: id
    schema:
      required: [baker]
      properties:
        baker: {type: string}
        batch: {type: string}
        hours: {type: number}
        tags: {type: array}
    references:
      needs: {to: recipe}
      replaces: {to: recipe}
    status:
      moves:
        idea: [trial]
        trial: [sold, idea]
        sold: [retired]
      gates:
        sold: {needs: [sold]}
      propose:
        retired: {named_by: replaces, in: [sold]}
        sold: {when: gates}
  note:
    files: notes/*.md
    references:
      about: {to: recipe}
-- recipes/R-08.md --
---
id: R-08
status: sold
baker: mira
---
# Starter
-- recipes/r-09 - Rye.md --
---
id: R-09
status: trial # since May
baker: mira
needs: [R-08]
---
# Rye

Feed [the starter](R-08.md) first.
-- recipes/R-10.md --
---
id: R-10
status: trial
baker: theo
needs:
  - "[[R-09|rye]]"
---
# Crackers
-- notes/ovens.md --
---
about: r-09
---
# Ovens
`

const ryeFile = "recipes/r-09 - Rye.md"

func refNamed(b *sandbox.Box, id string) checks.Ref {
	artifact, err := b.Open().State().Resolve(id)
	b.Must(err)
	return artifact.Ref
}

func wantNothingWritten(b *sandbox.Box, job workspace.Job, reason string) {
	b.Helper()
	before := b.Files()
	if _, err := b.Open().Apply(job); err == nil || !strings.Contains(err.Error(), reason) {
		b.Fatalf("got %v, want an error with %q", err, reason)
	}
	b.WantFiles(before)
}

func TestAMoveChangesOnlyTheStatus(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, bakery)
	b.Write(ryeFile, "\uFEFF"+strings.ReplaceAll(b.Read(ryeFile), "\n", "\r\n"))
	want := b.Files()
	want[ryeFile] = strings.Replace(want[ryeFile], "trial", "sold", 1)
	_, err := b.Move("R-09", "sold")
	b.Must(err)
	b.WantFiles(want)
}

func TestWhatBlocksAMove(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, id, to string
		edits        []string
		want         string
	}{
		{"no such move", "R-08", "idea", nil, "illegal_transition []"},
		{"a target's status", "R-10", "sold", nil, "gate [{R-09 recipe trial}]"},
		{"an entry that names nothing", "R-09", "sold", []string{ryeFile + " | [R-08] | [R-77]"}, "gate []"},
		{"a broken target", "R-09", "sold", []string{"recipes/R-08.md | mira | [mira"}, "gate [{R-08 recipe }]"},
	} {
		b := sandbox.New(t, bakery)
		b.Edit(c.edits...)
		before := b.Files()
		plan, err := b.Move(c.id, c.to)
		if err == nil || len(plan.Checks) != 1 || len(plan.Checks[0].Blockers) != 1 {
			t.Fatalf("%s: got %+v, %v; want one blocker", c.name, plan.Checks, err)
		}
		if blocker := plan.Checks[0].Blockers[0]; fmt.Sprint(blocker.Rule, " ", blocker.Offenders) != c.want {
			t.Errorf("%s: got %+v, want %s", c.name, blocker, c.want)
		}
		b.WantFiles(before)
	}
}

func TestWhichMovesAreProposed(t *testing.T) {
	t.Parallel()
	const replacing = "recipes/R-11.md = ---\nid: R-11\nbaker: theo\nreplaces: %s\nstatus: %s\n---\n"
	for _, c := range []struct{ name, edit, want string }{
		{"gates that name nothing are not met", ryeFile + " | [R-08] | []", ""},
		{"a successor that is not sold", fmt.Sprintf(replacing, "R-08", "idea"), "R-09 sold?"},
		{"a sold successor", fmt.Sprintf(replacing, "R-08", "sold"), "R-08 retired, R-09 sold?"},
		{"no legal move", fmt.Sprintf(replacing, "R-10", "sold"), "R-09 sold?"},
	} {
		b := sandbox.New(t, bakery)
		b.Edit(c.edit)
		var got []string
		for _, offer := range b.Open().State().Proposals(nil) {
			got = append(got, offer.Artifact.ID+" "+offer.To+strings.Repeat("?", len(offer.Review)))
		}
		slices.Sort(got)
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSetWritesTheTypeThatTheSchemaAsksFor(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, bakery)
	values := checks.Values{"hours": "1.5", "batch": "12", "tags": "sour", "needs": ""}
	b.Do(workspace.Set(refNamed(b, "R-09"), values))
	b.WantText(ryeFile, "hours: 1.5\n", "batch: \"12\"\n", "tags: [sour]\n", "!needs")
	wantNothingWritten(b, workspace.Set(refNamed(b, "R-09"), checks.Values{"status": "sold"}), "transition")
}

func TestNewTakesTheNextNumberOrTheSlug(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, bakery)
	b.Do(workspace.New("recipe", "Spelt loaf", checks.Values{"baker": "theo", "needs": "R-08, R-09"}))
	b.WantText("recipes/R-11.md",
		"---\nid: R-11\nstatus: idea\nbaker: theo\nneeds: [R-08, R-09]\n---\n\n# Spelt loaf\n")
	b.Do(workspace.New("note", "Flour: what to buy", nil))
	b.WantText("notes/flour-what-to-buy.md", "# Flour: what to buy\n")

	wantNothingWritten(b, workspace.New("recipe", "Buns", nil), "--set baker=")
	wantNothingWritten(b, workspace.New("recipe", "Buns", checks.Values{"baker": "x", "id": "../out"}),
		"cannot be an id")
	wantNothingWritten(b, workspace.New("note", "Ovens", nil), "already")
}

func TestNewFillsInTheTemplate(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, bakery)
	b.Edit(".brainwatch/config.yaml |     id: id |     id: id\n    template: recipes/blank.md")
	wantNothingWritten(b, workspace.New("recipe", "Buns", nil), "recipes/blank.md")
	b.Write("recipes/blank.md", "---\nbaker: mira # ask first\n---\n# Name\n\n## Method\n")
	b.Do(workspace.New("recipe", "Buns", nil))
	b.WantText("recipes/R-11.md", "baker: mira # ask first\nid: R-11\nstatus: idea\n---\n# Buns\n\n## Method\n")
}

func TestANewIDTakesItsReferencesAlong(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, bakery)
	wantNothingWritten(b, workspace.Move(refNamed(b, "R-09"), "r-08"), "already")
	b.Do(workspace.Move(refNamed(b, "R-09"), "R-20"))
	b.WantText("recipes/r-20 - Rye.md", "id: R-20\n")
	b.WantText("recipes/R-10.md", `  - "[[R-20|rye]]"`)
	b.WantText("notes/ovens.md", "about: R-20\n")
	b.Do(workspace.Move(refNamed(b, "R-08"), "R-01"))
	b.WantText("recipes/r-20 - Rye.md", "needs: [R-01]\n", "[the starter](R-01.md)")
}
