package contracts_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func viewOf(b *sandbox.Box) checks.View { return b.Open().View(contracts.Name, b.Dir) }

func wantScope(b *sandbox.Box, query contracts.ScopeQuery, want string) {
	b.Helper()
	scope, err := contracts.FindScope(viewOf(b), query)
	b.Must(err)
	var got []string
	for _, record := range scope.Records {
		_, slug, _ := strings.Cut(record.ID, "#")
		got = append(got, fmt.Sprint(slug[:7], record.Why))
	}
	if strings.Join(got, " ") != want {
		b.Fatalf("implicated %q, want %q", got, want)
	}
}

func TestScopeOfAChangeWhetherCommittedOrNot(t *testing.T) {
	for edit, want := range map[string]string{
		"rm net/send_test.go":                               "packets[cites-deleted]",
		"net/send_test.go = a\x00":                          "packets[cites]",
		"cli/main.go = retryLater(soon)":                    "packets[content] sockets[floor]",
		"notes.md = retryLater":                             "",
		"node_modules/a.js = retryLater":                    "",
		contract + " | All sends | Most":                    "packets[edited] sockets[dependency]",
		contract + " | ### Sockets live | ### Handles live": "handles[edited] sockets[removed]",

		code + " = package net": "packets[annotation-removed cites] sockets[annotation-removed]",
	} {
		b := sandbox.New(t, cleanFiles)
		base := b.Commit()
		b.Edit(edit)
		wantScope(b, contracts.ScopeQuery{}, want)
		changed := b.Commit()
		b.Edit("rm net/send.go")
		wantScope(b, contracts.ScopeQuery{Range: base + ".."}, want)
		wantScope(b, contracts.ScopeQuery{Range: changed}, want)
	}
}

func TestScopeOfPathsAndTerms(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	wantScope(b, contracts.ScopeQuery{Paths: []string{b.Abs("net")}}, "packets[annotation cites] sockets[annotation]")
	wantScope(b, contracts.ScopeQuery{Paths: []string{b.Abs("new/file.go")}}, "sockets[floor]")
	wantScope(b, contracts.ScopeQuery{Terms: []string{"retry loops", "packe"}}, "sockets[content]")
}

func TestScopeImplicatesNothingByAccident(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(".gitignore = gen/\n", contract+" | All sends | All café sends")
	b.Write(contract, b.Read(contract)+"\n### packets get lost\n\n**Invariant:** Again.\n")
	b.Commit()
	b.Write(contract, b.Read(contract)+"\n")
	wantScope(b, contracts.ScopeQuery{}, "")
	wantScope(b, contracts.ScopeQuery{Paths: []string{b.Abs("gen/new.go")}}, "")
	wantScope(b, contracts.ScopeQuery{Terms: []string{"caf"}}, "")
	wantScope(b, contracts.ScopeQuery{Terms: []string{"café"}}, "packets[content]")
}

func TestScopeKnowsAContractThatTheChangeDeletes(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Commit()
	b.Edit("rm " + contract)
	wantScope(b, contracts.ScopeQuery{Names: []string{"net"}}, "packets[removed] sockets[removed]")
}

func TestATrackedFileIsScannedEvenIfIgnored(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Commit()
	b.Edit(".gitignore = net/send.go\ndocs/\n", "docs/new.md = [x](gone.invariants.md#x)")
	if score := contracts.Count(viewOf(b)); score.Annotations != 2 || score.Links != 2 || score.Problems != 0 {
		t.Errorf("counted %+v, want 2 annotations, 2 links and no problem", *score.Counts)
	}
}

func TestDemotionChangesOneWord(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit("rm net/send_test.go")
	want := b.Files()
	want[contract] = strings.Replace(want[contract], "established", "provisional", 1)
	b.Do(workspace.Accept(b.Open().State().Proposals(nil)...))
	b.WantFiles(want)
}

func TestTheGraphHasEveryKindOfEdge(t *testing.T) {
	state := sandbox.New(t, cleanFiles).Open().State()
	record, _ := state.Resolve("Packets get lost")
	var got []string
	for _, edge := range state.Edges(record) {
		got = append(got, string(edge.Direction[0])+":"+edge.Kind)
	}
	if want := "o:cites o:cites i:contains i:enforces i:links i:mentions"; strings.Join(got, " ") != want {
		t.Errorf("edges are %q, want %q", got, want)
	}
}

func rename(b *sandbox.Box, from, to string) contracts.Renaming {
	var renaming contracts.Renaming
	plan, err := b.Open().Apply(workspace.Act(contracts.Name, b.Dir, contracts.Rename("net", from, to, &renaming), nil))
	renaming.Conclude(plan.Applied(), err)
	return renaming
}

func TestRenameRefusals(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	before := b.Files()
	for to, want := range map[string]string{
		"Can't":                    "bad-name",
		"sockets LIVE only in net": "taken",
		"We confine them":          "new-errors",
	} {
		if renaming := rename(b, "Packets get lost", to); renaming.OK || *renaming.Reason != want {
			t.Errorf("renaming to %q gave %+v, want %s", to, renaming, want)
		}
	}
	b.WantFiles(before)
}

func TestRenameMentionsOnlyLinesThatItLeaves(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Write("a.md", "[\nPackets get lost](net/net.invariants.md#packets-get-lost)\nPackets get lost\n")
	if first := rename(b, "Packets get lost", "Loss").Mentions[0]; first != (contracts.Place{Path: "a.md", Line: 3}) {
		t.Errorf("the first mention is %v, want a.md:3", first)
	}
}

func TestRenameSaysWhyAContractHasNoRecords(t *testing.T) {
	for text, want := range map[string]string{"## Foo\n": "is in a local format", "\xff": "cannot be read"} {
		b := sandbox.New(t, "")
		b.Write("l.invariants.md", text)
		action := contracts.Rename("l", "Foo", "Bar", new(contracts.Renaming))
		_, err := b.Open().Apply(workspace.Act(contracts.Name, b.Dir, action, nil))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestRenamingAndRenamingBackRestoresEveryByte(t *testing.T) {
	const old = "Packets get lost"
	sandbox.Property(t, 40, func(t *rapid.T) {
		b := sandbox.New(t, "")
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		b.Encode = func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", ending) }
		b.Unpack(cleanFiles)
		uses := rapid.SliceOf(rapid.SampledFrom([]string{
			"[_" + old + "_][k]", "[Packets\nget lost](<net/net.invariants.md#packets-get-lost>)",
			"[the loss](net/net.invariants.md#packets-get-lost 'x')",
			"`[" + old + "](net/net.invariants.md#packets-get-lost)`",
			old, marker + " " + old + "  (net/net.invariants.md)", "\n\n",
		})).Draw(t, "uses")
		b.Write("uses.md", strings.Join(uses, " ")+"\n\n[k]: net/net.invariants.md#packets-get-lost\n")
		before, name := b.Files(), rapid.StringMatching(`[A-Zé][a-z]{1,5}( [a-z0-9]{1,4}(-é)?){1,4}`).Draw(t, "name")
		if renaming := rename(b, old, name); !renaming.Applied || contracts.Count(viewOf(b)).Problems > 0 {
			t.Fatalf("the rename gave %+v and\n%s", renaming, sandbox.Verdict(b.Open().State()))
		}
		rename(b, name, old)
		b.WantFiles(before)
	})
}
