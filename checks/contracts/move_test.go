package contracts_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	loss     = "Packets get lost"
	linkFile = "docs/styles.md"
	skill    = ".claude/skills/send/SKILL.md"
)

func moveJob(b *sandbox.Box, id, to string) workspace.Job {
	b.Helper()
	artifact, err := b.Open().State().Resolve(id)
	b.Must(err)
	return workspace.Move(artifact.Ref, to)
}

func wantClean(b *sandbox.Box) {
	b.Helper()
	if found := sandbox.Brief(b.Open().State().Findings()); found != "" {
		b.Fatalf("found %s, want nothing", found)
	}
}

// referring is the clean files with a lattice, and with links in each style, scanned or not.
func referring(t *testing.T, encode func(text string) string) *sandbox.Box {
	b := sandbox.New(t, "")
	b.Encode = encode
	b.Unpack(cleanFiles)
	b.Write(linkFile, "[a](net/net.invariants.md?plain=1#packets-get-lost)\n")
	b.Write(skill, "---\nname: send\ndescription: Send.\n---\n[b](../../../net/net.invariants.md#packets-get-lost)\n")
	b.Write("net/net.lattice.md", "[c](net.invariants.md#packets-get-lost)\n"+
		"[d](./net.invariants.md#sockets-live-only-in-net)\n")
	b.Edit(contract + " | A search. | [The code](send.go), and `net/net.lattice.md:2`.")
	return b
}

func asWritten(text string) string { return text }

func asOnWindows(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

func TestAContractTakesItsReferencesAndItsLatticeAlong(t *testing.T) {
	const moved = "wire/out/wire.invariants.md"
	b := referring(t, asWritten)
	b.Do(moveJob(b, contract, moved))
	b.WantText(code, loss+" ("+moved+")\n", "!"+contract)
	b.WantText(doc, "[**"+loss+"**](../"+moved+"#packets-get-lost)", "</"+moved+`#sockets-live-only-in-net> "title"`)
	b.WantText(linkFile, "[a]("+moved+"?plain=1#packets-get-lost)")
	b.WantText(skill, "(../../../"+moved+"#packets-get-lost)")
	b.WantText("wire/out/wire.lattice.md", "[c](wire.invariants.md#", "[d](./wire.invariants.md#")
	b.WantText(moved, "[The code](../../net/send.go), and `wire/out/wire.lattice.md:2`")
	wantClean(b)
}

func TestARecordIsRenamedInEveryMarkdownFile(t *testing.T) {
	b := referring(t, asWritten)
	b.Edit("notes.txt = " + loss + ", sadly.")
	moved := b.Do(moveJob(b, loss, "Loss happens")).Moved
	b.WantText(contract, "### Loss happens\n", "since *Loss happens*.")
	b.WantText(code, "Loss happens ("+contract+")")
	b.WantText(doc, "[**Loss happens**](../"+contract+"#loss-happens)")
	b.WantText(skill, "#loss-happens)")
	wantClean(b)
	left := []workspace.Location{{Path: b.Abs("notes.txt"), Line: 1}}
	if moved.Artifact.ID != contract+"#loss-happens" || !slices.Equal(moved.Mentions, left) {
		t.Errorf("moved to %s and left %v, want #loss-happens and %v", moved.Artifact.ID, moved.Mentions, left)
	}
}

func TestARecordIsRenamedBelowAMentionThatLosesALine(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(scope + "See *Sockets live\nonly in net*.")
	moved := b.Do(moveJob(b, "Sockets live only in net", "Confinement")).Moved
	b.WantText(contract, "See *Confinement*.", "### Confinement\n")
	if moved.Artifact.Title != "Confinement" {
		t.Errorf("the result is %+v, want the renamed record", moved.Artifact)
	}
}

func TestRenameListsUnscannedLinksInEitherSpelling(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(added("Use max_size"))
	b.Write(skill, "[a](/"+contract+"#use-max_size)\n[b](/"+contract+"#use-maxsize)\n")
	var got []string
	for _, edit := range rename(b, "Use max_size", "Limit").Edits {
		got = append(got, fmt.Sprint(edit.Kind, " ", edit.Path, ":", edit.Line))
	}
	want := []string{"anchor " + skill + ":1", "anchor " + skill + ":2", "heading " + contract + ":26"}
	if !slices.Equal(got, want) {
		t.Errorf("the edits are %q, want %q", got, want)
	}
	b.WantText(skill, "#limit)\n[b]", "!max")
}

func TestMovingAndMovingBackRestoresEveryByte(t *testing.T) {
	for _, trip := range []struct{ id, to, newID string }{
		{contract, "wire", "net/wire.invariants.md"},
		{contract, "wire.invariants.md", "net/wire.invariants.md"},
		{contract, "a b/(c)/", "a b/(c)/net.invariants.md"},
		{loss, "Café loses much more", "Café loses much more"},
	} {
		for _, encode := range []func(string) string{asWritten, asOnWindows} {
			b := referring(t, encode)
			// A path with a space would end the citation.
			b.Edit(contract + " | `net/net.lattice.md:2` | more")
			before := b.Files()
			b.Do(moveJob(b, trip.id, trip.to))
			wantClean(b)
			b.Do(moveJob(b, trip.newID, trip.id))
			b.WantFiles(before)
		}
	}
}

func TestMoveFinishesWhatAPersonBegan(t *testing.T) {
	for _, to := range []string{"wire/net.invariants.md", "net/wire.invariants.md", "wire.invariants.md"} {
		byCommand, byHand := referring(t, asWritten), referring(t, asWritten)
		byCommand.Do(moveJob(byCommand, contract, "./"+to))
		byHand.Edit("mv " + contract + " " + to)
		byHand.Do(moveJob(byHand, to, "./"+to))
		byHand.WantFiles(byCommand.Files())
		byHand.Do(moveJob(byHand, to, "./"+to))
		byHand.WantFiles(byCommand.Files())
	}
}

func TestMoveRefusals(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit("mkdir net/taken.invariants.md")
	before := b.Files()
	for _, test := range []struct{ id, to, want string }{
		{loss, "docs/other.invariants.md", "not a path"},
		{loss, "Can't", "words of letters"},
		{loss, "sockets LIVE only in net", "another record there has the slug"},
		{contract, "docs/rules.md", "NAME.invariants.md"},
		{contract, "taken", "cannot be moved to"},
		{contract, "a)/", "no annotation could hold"},
		{contract, ".hidden/", "not looked for"},
		{contract, "vendor/", "not looked for"},
	} {
		_, err := b.Open().Apply(moveJob(b, test.id, test.to))
		if _, refused := errors.AsType[*checks.Refusal](err); !refused || !strings.Contains(err.Error(), test.want) {
			t.Errorf("moving %s to %s gave %v, want a refusal with %q", test.id, test.to, err, test.want)
		}
	}
	b.WantFiles(before)
}

func TestACitationFollowsItsFileWhereItCan(t *testing.T) {
	for _, test := range []struct {
		from, to, want string
		unfollowed     int
	}{
		{"docs/plan.md", "notes/plan.md", "`cat notes/plan.md:3`", 0},
		{".brain/plan.md", ".brain/old/plan.md", "`cat .brain/old/plan.md:3`", 0},
		{"docs/plan.md", "docs/the plan.md", "`cat docs/plan.md:3`", 1},
	} {
		b := sandbox.New(t, cleanFiles)
		b.Edit(test.from+" = x", contract+" | A search. | `cat "+test.from+":3`")
		view := b.Open().View(contracts.Name, b.Dir)
		draft := checks.NewDraft(view, view.Now())
		b.Must(draft.Relocate(checks.Destination{From: test.from, To: test.to}.Relocation(view, checks.Artifact{})))
		text, err := draft.View().Read(contract)
		b.Must(err)
		if !strings.Contains(string(text), test.want) || len(draft.Unfollowed()) != test.unfollowed {
			t.Errorf("%+v: %d were left in\n%s", test, len(draft.Unfollowed()), text)
		}
	}
}

func TestQueriesReadTheFilesOfTheirView(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	view := viewOf(b)
	draft := checks.NewDraft(view, view.Now())
	b.Must(draft.Create(".brainwatchignore", []byte("gen\n")))
	found, err := contracts.FindScope(draft.View(), contracts.ScopeQuery{Paths: []string{b.Abs("gen/new.go")}})
	b.Must(err)
	if len(found.Changed) > 0 {
		t.Errorf("%v changed, although the drafted ignore file excludes it", found.Changed)
	}
}

func TestAnAnnotationIsLeftWhenItsDirectoryGetsANameThatItCannotHold(t *testing.T) {
	view := viewOf(sandbox.New(t, cleanFiles))
	draft := checks.NewDraft(view, view.Now())
	err := draft.Relocate(checks.Destination{From: "net", To: "net)"}.Relocation(view, checks.Artifact{}))
	if left := draft.Unfollowed(); err != nil || len(left) != 2 || left[0].Kind != "annotation" {
		t.Errorf("the move gave %v and left %+v, want both annotations left", err, left)
	}
}

func TestAnEmphasisedLinkTextIsRenamedOnceAndAKeyNever(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(scope + "[*Packets get lost*](#packets-get-lost)\n[*Packets get lost*][]\n---\n\n" +
		"[*Packets get lost*]: #packets-get-lost\n")
	var lines []int
	for _, left := range b.Do(moveJob(b, loss, "Loss")).Moved.Mentions {
		lines = append(lines, left.Line)
	}
	b.WantText(contract, "[*Loss*](#loss)\n[*Packets get lost*][]")
	if want := []int{7}; !slices.Equal(lines, want) {
		t.Errorf("the lines %v are left, want %v", lines, want)
	}
}

func TestAnErrorThatWasThereDoesNotStopAMove(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(lastLine+marker+"Unknown ("+contract+")", "a.md = "+deadLink, scope)
	want := sandbox.Brief(b.Open().State().Findings())
	b.Do(moveJob(b, loss, "Loss"))
	b.Do(moveJob(b, contract, "wire/"))
	if got := sandbox.Brief(b.Open().State().Findings()); got != want || strings.Count(got, "I-") != 3 {
		t.Errorf("found %s, want the three of before: %s", got, want)
	}
}

func TestTheFindingsOfARefusedMoveHaveRemediesInTheFilesAsTheyAre(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	state := b.Open().State()
	b.Edit("mv net wire", "wire/a.go = "+marker+"Unknown (wire/net.invariants.md)")
	for _, finding := range b.Open().State().Findings() {
		if remedy := state.Remedy(finding); finding.Code == "I-21" && remedy.Fix != nil {
			t.Errorf("%s has the fix %q, want none", finding.Message, remedy.Fix.Title)
		}
	}
}
