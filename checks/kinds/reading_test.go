package kinds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/kinds"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func TestAFaultInADeclarationNamesItsLineAndCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ edit, line, cause string }{
		{"references: | referencse:", ":6:", `unknown key "referencse"`},
		{"[rfc, note] | [rfc, ntoe]", ":9:", `unknown kind "ntoe"`},
		{"accepted: { | acepted: {", ":15:", `unknown status "acepted"`},
		{"{depends_on: | {needs:", ":15:", `unknown reference "needs"`},
		{"acyclic: true | acyclic: maybe", ":7:", "not true or false"},
		{"rfc:\n | thread:\n", ":2:", "built-in"},
		{"files: docs/rfcs | files: ../rfcs", ":3:", "stay inside"},
		{"schema.json | gone.json", ":4:", "gone.json does not exist"},
	} {
		b := sandbox.New(t, twoRFCsAndANote)
		b.Edit(declarationFile + " | " + c.edit)
		_, err := workspace.Open(b.Options())
		if said := fmt.Sprint(err); !strings.Contains(said, c.line) || !strings.Contains(said, c.cause) {
			t.Errorf("%s: got %q, want %s and %s", c.edit, said, c.line, c.cause)
		}
	}
}

func TestABrokenSchemaKeepsTheLastGoodDeclarationUntilItIsMended(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRFCsAndANote)
	live := b.Watch(false)
	b.Edit(rfcSchemaFile+` = {"$ref": "more.json"}`, queueRFC+" | storage | disks")
	live.Sync()
	state := live.Settle()
	if got := sandbox.Brief(state.Findings()); got != "S-02 RFC-002.md:4" || state.Trouble == nil {
		t.Fatalf("got %q and the trouble %v, want the old schema's finding and a trouble", got, state.Trouble)
	}
	b.Edit("docs/rfcs/more.json = {}")
	live.Sync()
	if state := live.Settle(); len(state.Findings()) > 0 || state.Trouble != nil {
		t.Fatalf("after the repair: %v\n%s", state.Trouble, sandbox.Verdict(state))
	}
}

func TestADeadLinkIsPointedWhereGitMovedItsFile(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRFCsAndANote)
	b.Edit(queueRFC + " | RFC-001.md | ../../notes/benchmarks.md#cold")
	b.Commit()
	b.Edit("mv notes/benchmarks.md notes/speed.md")
	b.Commit()
	b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	b.WantText(queueRFC, "(../../notes/speed.md#cold)")
}

func TestEdgesHaveTheirKeyAndAreDrawnOnce(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRFCsAndANote)
	b.Edit(pollRFC + " | depends_on: [] | see: [benchmarks, Benchmarks, gone]")
	w := b.Open()
	artifact, err := w.State().Resolve("rfc-001")
	b.Must(err)
	var got []string
	for _, edge := range kinds.Source().Edges(w.View(kinds.Name, b.Dir), artifact) {
		got = append(got, fmt.Sprintf("%s %s %s", edge.Direction, edge.Kind, edge.NeighbourID()))
	}
	want := []string{"outgoing see benchmarks", "outgoing see gone", "incoming depends_on RFC-002"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheBoardListsEachKindByStatus(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRFCsAndANote)
	b.Edit(queueRFC+" | review | Accepted", "docs/rfcs/loose.md = a", "notes/day-10.md = # B", "notes/day-9.md = # A")
	var got []string
	for _, row := range kinds.Source().Boards[0].Rows(b.Open().View(kinds.Name, b.Dir)) {
		for _, tag := range row.Tags {
			row.Title += ", " + tag.Text
		}
		got = append(got, row.Title)
	}
	want := []string{
		"rfc · draft", "RFC-001 Poll for jobs",
		"rfc · accepted", "RFC-002 Jobs: a queue, gate not met",
		"rfc · no status", "loose, unreadable",
		"note", "Benchmarks", "day-9 A", "day-10 B",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
