package vault_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/vault"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const talk = "v/discussions/talk.md"

// linked is a vault that names its artifacts in every way that the format allows.
func linked(t *testing.T) *sandbox.Box {
	b := clean(t)
	b.Write(synthesis, file("sum", "synthesis", "draft", "inquiry: 'letters'  # ours\ncites: [keep]\n"))
	b.Write(talk, file("talk", "discussion", "x", `title: 漢字
relates_to: [ "[[loss]]", [[loss#Cause]], letters/keep, sum ]
cites:
  - [[loss|the loss]]  # 損失
  - "[[letters/keep]]"
  - loss
depends_on:   [[backoff]]
see: "[[loss]]"
`)+"See [it](../briefs/loss.md#cause) and [that](../inquiries/letters/explorations/keep.md).\n")
	b.Write("README.md", "[The loss](v/briefs/loss.md)\n")
	return b
}

func moveJob(b *sandbox.Box, id, to string) workspace.Job {
	artifact, err := b.Open().State().Resolve(id)
	b.Must(err)
	return workspace.Move(artifact.Ref, to)
}

func wantNoFindings(b *sandbox.Box) {
	b.Helper()
	if findings := b.Open().Settle().Findings(); len(findings) > 0 {
		b.Fatalf("found %s", sandbox.Brief(findings))
	}
}

func TestARenameKeepsTheStyleOfEachReference(t *testing.T) {
	b := linked(t)
	b.Do(moveJob(b, "loss", "drops"))
	b.WantText("v/briefs/drops.md", "id: drops")
	b.WantText(design, `frames: "[[drops]]"`)
	b.WantText(talk, `[ "[[drops]]", [[drops#Cause]], letters`, "- [[drops|the loss]]  # 損失", "- drops\n")
	b.WantText(talk, `see: "[[drops]]"`, "(../briefs/drops.md#cause)")
	b.WantText("README.md", "(v/briefs/drops.md)")
}

func TestAnInquiryTakesItsDirectoryAndTheNamesOfItsExplorations(t *testing.T) {
	b := linked(t)
	b.Do(moveJob(b, "letters", "mail"))
	b.WantText("v/inquiries/mail/synthesis.md", "inquiry: 'mail'  # ours", "cites: [keep]")
	b.WantText(talk, "mail/keep, sum", `"[[mail/keep]]"`, "inquiries/mail/explorations/keep.md")
	b.Do(moveJob(b, "mail", "v/inquiries/post"))
	b.WantText("v/inquiries/post/inquiry.md", "id: mail")
	b.WantText(talk, "mail/keep, sum", "inquiries/post/explorations/keep.md")
	b.Do(moveJob(b, "sum", "total"))
	b.WantText("v/inquiries/post/synthesis.md", "id: total")
	b.Edit(talk + " | mail/keep, | post/keep,")
	b.Do(moveJob(b, "mail", "v/inquiries/box"))
	b.WantText(talk, "box/keep, total")
	wantNoFindings(b)
}

func TestAnInquiryWithoutADirectoryTakesTheNamesOfItsExplorations(t *testing.T) {
	b := linked(t)
	b.Edit("mv " + inquiry + " v/inquiries/letters.md")
	b.Do(moveJob(b, "letters", "mail"))
	b.WantText(talk, "mail/keep, sum")
}

func TestARenameAndItsReverseRestoreEveryByte(t *testing.T) {
	for _, bom := range []string{"", "\uFEFF"} {
		b := linked(t)
		for at, text := range b.Files() {
			if bom != "" && strings.HasSuffix(at, ".md") {
				b.Write(at, bom+strings.ReplaceAll(text, "\n", "\r\n"))
			}
		}
		before := b.Files()
		for _, id := range []string{"loss", "backoff", "outage", "net", "letters", "keep", "sum"} {
			b.Do(moveJob(b, id, "別-name"))
			wantNoFindings(b)
			b.Do(moveJob(b, "別-name", id))
			b.WantFiles(before)
		}
	}
}

func TestAMoveByPathKeepsTheID(t *testing.T) {
	b := linked(t)
	b.Edit(problem + " | id: loss\n | ")
	b.Do(moveJob(b, "loss", "v/briefs/old/first.md"))
	b.WantText("v/briefs/old/first.md", "id: loss")
	b.WantText(talk, "- loss\n", "(../briefs/old/first.md#cause)")
}

func TestAMoveFinishesWhatAPersonBegan(t *testing.T) {
	for _, c := range []struct{ edit, id, to string }{
		{"mv " + problem + " v/briefs/drops.md", "loss", "drops"},
		{"mv " + problem + " v/briefs/old/loss.md", "loss", "v/briefs/old/"},
		{"mv v/inquiries/letters v/inquiries/mail", "letters", "mail"},
	} {
		whole, begun := linked(t), linked(t)
		whole.Do(moveJob(whole, c.id, c.to))
		begun.Edit(c.edit)
		begun.Do(moveJob(begun, c.id, c.to))
		if got, want := begun.Files(), whole.Files(); !maps.Equal(got, want) {
			t.Errorf("after %q the files are\n%q\nwant\n%q", c.edit, got, want)
		}
	}
}

func TestAMoveIsRefusedWithItsReason(t *testing.T) {
	b := linked(t)
	b.Write("v/briefs/broken.md", "---\nid: broken\na: b: c\n---\n")
	b.Write("v/inquiries/letters/explorations/other.md", file("drop", "exploration", "draft", "inquiry: letters\n"))
	b.Edit(synthesis + " | cites: | relates_to: retry\ncites:")
	before := b.Files()
	for _, c := range []struct{ id, to, reason string }{
		{"loss", "retry", "already that of decisions/retry.md"},
		{"keep", "drop", "already that of"},
		{"loss", "None", "names nothing"},
		{"loss", "a|b", "cannot be an id"},
		{"retry", "README", "would not be read"},
		{"loss", "v/briefs/loss.txt", "would not be read"},
		{"schema", "rules", "marks the vault"},
		{"broken", "whole", "repair it first"},
		{"letters", "v/archive/", "directly in inquiries/"},
		{"keep", "v/briefs/", "outside the directory of the inquiry"},
		{"drop", "retry", `would no longer lead to what "retry" names`},
	} {
		_, err := b.Open().Apply(moveJob(b, c.id, c.to))
		if _, refused := errors.AsType[*checks.Refusal](err); !refused || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%s → %s gave %v, want a refusal with %q", c.id, c.to, err, c.reason)
		}
	}
	b.WantFiles(before)
}

func TestAMoveReportsWhatOnlyMentionsTheID(t *testing.T) {
	b := clean(t)
	b.Write(talk, file("talk", "discussion", "x", "")+"As [[loss]] says.\n\n```\n[[loss]]\n```\n[[net]]\n")
	b.Write("v/briefs/broken.md", "---\nid: broken\nframes: loss\na: b: c\n---\n")
	got := b.Do(moveJob(b, "loss", "drops")).Moved.Mentions
	want := []workspace.Location{{Path: b.Abs("v/briefs/broken.md"), Line: 3}, {Path: b.Abs(talk), Line: 9}}
	if !slices.Equal(got, want) {
		t.Errorf("the mentions are %v, want %v", got, want)
	}
	b.WantText(talk, "As [[loss]] says.")
}

func TestAMoveShowsNothingOfASealedExploration(t *testing.T) {
	for id, to := range map[string]string{"keep": "hold", "letters": "mail"} {
		b := clean(t)
		b.Actor = "june"
		plan, err := b.Open().Preview(moveJob(b, id, to))
		b.Must(err)
		for _, edit := range plan.Change.Edits {
			if isSecret := strings.Contains(string(edit.After.Data), "Zebra"); isSecret != edit.Sealed {
				t.Errorf("moving %s: Sealed is %v for %s", id, edit.Sealed, edit.Path)
			}
		}
	}
}

func TestAMoveUnsealsNoExploration(t *testing.T) {
	b := clean(t)
	b.Edit(exploration + " | inquiry: letters\n | ")
	_, err := b.Open().Apply(moveJob(b, "letters", "v/inquiries/post"))
	if err == nil || !strings.Contains(err.Error(), "would no longer be sealed") {
		t.Errorf("the move gave %v", err)
	}
}

func TestAMoveLeavesTheSealOfADream(t *testing.T) {
	b := clean(t)
	b.Write(talk, file("talk", "discussion", "x", "")+"- Is [it](../briefs/loss.md) true?\n")
	b.Do(dream(vault.DefaultWindows))
	b.Do(moveJob(b, "loss", "drops"))
	b.WantText(note, "briefs/loss.md")
	b.Do(dream(vault.DefaultWindows))
	b.WantText(note, "briefs/drops.md")
}
