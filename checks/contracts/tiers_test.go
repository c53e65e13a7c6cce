package contracts_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	packets = "// " + marker + "Packets get lost (net/net.invariants.md)\n"
	sockets = "// " + marker + "Sockets live only in net (net/net.invariants.md)\n"
	long    = "net/long.go"
)

// numbered gives the lines a1. to a3. for "a" and 3.
func numbered(prefix string, count int) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, "%s%d.\n", prefix, n+1)
	}
	return text.String()
}

func diffOf(b *sandbox.Box) checks.Diff {
	b.Helper()
	comparison, err := b.Open().Compare(workspace.Span{})
	b.Must(err)
	return comparison.Diff(contracts.Name)
}

func rankedScope(b *sandbox.Box, query contracts.ScopeQuery) string {
	b.Helper()
	scope, err := contracts.FindScope(viewOf(b), query)
	b.Must(err)
	var got []string
	for _, record := range scope.Ranked() {
		got = append(got, fmt.Sprint(record.Name[:7], ":", record.Tier))
	}
	return strings.Join(got, " ")
}

func TestTiersAreTheSameForScopeAndAComparison(t *testing.T) {
	text := "top\n" + packets + numbered("a", 60) + sockets + numbered("b", 5) +
		packets + sockets + numbered("c", 200) + packets + numbered("d", 200) + sockets + numbered("e", 200)
	with := func(old, now string) string { return strings.ReplaceAll(text, old, now) }
	farApart := strings.NewReplacer("c99.\n", numbered("x", 150), "e99.\n", numbered("y", 150)).Replace(text)
	const neither, first, both = "Packets:file Sockets:file", "Packets:hunk Sockets:file", "Packets:hunk Sockets:hunk"
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"above all":         {edits(long + " = " + with("top", "new")), neither},
		"40 lines below":    {edits(long + " = " + with("a40.", "new")), first},
		"41 lines below":    {edits(long + " = " + with("a41.", "new")), neither},
		"a line removed":    {edits(long + " = " + with("a3.\n", "")), first},
		"another between":   {edits(long + " = " + with("d1.", "new")), first},
		"the nearer one":    {edits(long + " = " + with("b5.", "new")), "Sockets:hunk Packets:file"},
		"adjacent ones":     {edits(long + " = " + with("c40.", "new")), both},
		"one of several":    {edits(long + " = " + with(packets+"d1.", "d1.")), first},
		"large and far off": {edits(long + " = " + farApart), neither},
		"line endings":      {edits(long + " = \uFEFF" + with("\n", "\r\n")), neither},
		"deleted":           {edits("rm " + long), both},
		"moved":             {edits("rm "+long, "net/new.go = "+text), neither},
		"moved and edited":  {edits("rm "+long, "net/new.go = "+with("a2.", "new")), first},
		"cited":             {edits("net/send_test.go = new", "a.go = new"), "Packets:cites Sockets:vocabulary"},
		"edited":            {edits(contract+" | A search | Grep", code+" = new"), "Sockets:edited Packets:hunk"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, cleanFiles)
			b.Write(long, text)
			b.Commit()
			b.Edit(c.edits...)
			var compared []string
			for _, record := range contracts.Source().Implicated(diffOf(b)) {
				compared = append(compared, fmt.Sprint(record.Name[:7], ":", record.Tier))
			}
			got := []string{strings.Join(compared, " "), rankedScope(b, contracts.ScopeQuery{})}
			if strings.HasPrefix(name, "moved") {
				got = append(got, rankedScope(b, contracts.ScopeQuery{Range: b.Commit()}))
			}
			for _, tiers := range got {
				if tiers != c.want {
					t.Fatalf("the tiers are %q, want %q from each", got, c.want)
				}
			}
		})
	}
}

func TestAGivenPathHasNoChangedLines(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	got := rankedScope(b, contracts.ScopeQuery{Paths: []string{b.Abs(code)}})
	if want := "Packets:file Sockets:file"; got != want {
		t.Errorf("the tiers are %q, want %q", got, want)
	}
}

func TestAnImplicatedRecordNamesTheFilesOfItsTier(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit("net/near.go = "+packets+"old\n", "net/far.go = old\n"+packets, "a.md = a\n\n"+packets)
	b.Commit()
	b.Edit("net/near.go | old | new", "net/far.go | old | new", "net/send_test.go = new", "a.md | a\n | ```\n")
	want := []checks.Implicated{{
		ID: contract + "#packets-get-lost", Name: "Packets get lost", Path: contract, Line: 3, Tier: checks.TierHunk,
		Invariant: "Any packet may be lost.", Verification: "Run the tests.", Files: []string{"a.md", "net/near.go"},
	}}
	if got := contracts.Source().Implicated(diffOf(b)); !reflect.DeepEqual(got, want) {
		t.Errorf("implicated %+v, want %+v", got, want)
	}
}
