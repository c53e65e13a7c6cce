package vault_test

import (
	"strings"
	"testing"

	"brainwatch/checks/vault"
	"brainwatch/checks/workspace"
)

const note = "v/discussions/2026-06-01-reconciler-dream.md"

func dream(windows vault.Windows) workspace.Job {
	return workspace.RunOnSource(vault.Name, vault.DreamKind, windows.Values())
}

func TestTheDreamGoesByItsOwnWindowsAndReadsWrappedQuestions(t *testing.T) {
	b, windows := clean(t), vault.DefaultWindows
	b.Write(talk, file("talk", "discussion", "", "")+"- Is it\n  worth it?\n")
	windows.StaleDesign = 2
	b.Do(dream(windows))
	b.WantText(note, "`backoff`: should it become rejected?", "Is it worth it?", "\n3. Settle")
}

func TestASecondDreamKeepsWhatTheFirstAppliedUnlessSomeoneEditedIt(t *testing.T) {
	b := clean(t)
	b.Edit(successor("a"))
	b.Write(talk, file("talk", "discussion", "", "")+"- Is it worth it?\n- No question.\n")
	b.Do(dream(vault.DefaultWindows))
	b.WantText(design, "status: superseded", "superseded_by: a")
	b.WantText(note, "nothing this pass", "`talk`: Is it worth it?", "!No question")
	b.WantText(note, "The pick is `letters`", "!Zebra", "!`keep`")
	b.Edit(inquiry + " | , june | ")
	b.Do(dream(vault.DefaultWindows))
	b.WantText(note, "`backoff` (design-brief): proposed → superseded")
	b.WantText(note, "`letters`: should it become ready_for_synthesis?")
	b.Edit(note + " | Needs you | Needs us")
	if _, err := b.Open().Apply(dream(vault.DefaultWindows)); err == nil {
		t.Error("an edited note was replaced")
	}
}

func TestTheDreamNeedsYouForErrorsOrphansAndSyntheses(t *testing.T) {
	b := clean(t)
	b.Edit(design+" | [[loss]] | [[gone]]", inquiry+" | open | ready_for_synthesis")
	plan := b.Do(dream(vault.DefaultWindows))
	needs := []string{"`briefs/backoff.md:6` has the error K-05", "`loss`: no design", "`letters`: this inquiry waits"}
	b.WantText(note, append(needs, "!nothing this pass")...)
	for _, need := range needs {
		if !strings.Contains(strings.Join(plan.Remarks, "\n"), vault.NeedsYou+need) {
			t.Errorf("the remarks %q lack %q", plan.Remarks, need)
		}
	}
}

func TestEachVaultHasItsOwnNote(t *testing.T) {
	b := clean(t)
	b.Edit(successor("a"))
	b.Write("w/SCHEMA.md", b.Read("v/SCHEMA.md"))
	b.Write("w/briefs/alone.md", file("alone", "problem-brief", "draft", ""))
	plan := b.Do(dream(vault.DefaultWindows))
	b.WantText(note, "proposed → superseded", "!alone")
	b.WantText("w"+note[1:], "`alone`: no design", "!backoff")
	if want := "wrote the dream of 2026-06-01, and applied 1 transition"; plan.Entry.Summary != want {
		t.Errorf("the summary is %q, want %q", plan.Entry.Summary, want)
	}
}
