package vault_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const day = 24 * time.Hour

func proposed(b *sandbox.Box) string {
	var offers []string
	w := b.Open()
	for _, offer := range w.Judge(w.State().Proposals(nil)) {
		if offer.Declined == nil {
			offers = append(offers, fmt.Sprint(offer.Rule, " ", offer.Artifact.ID, " ", offer.Review))
		}
	}
	return strings.Join(offers, ", ")
}

func successor(id string) string {
	return "v/briefs/" + id + ".md = " + file(id, "design-brief", "accepted", "frames: loss\nsupersedes: backoff\n")
}

func TestEachProposalHasItsReview(t *testing.T) {
	summed := inquiry + " | open | ready_for_synthesis"
	rival := "v/briefs/c.md = " + file("c", "design-brief", "accepted", "frames: none\n")
	drafted := synthesis + " = " + file("sum", "synthesis", "draft", "inquiry: letters\n")
	const contested = "superseded backoff [several-outcomes]"
	for _, c := range []struct {
		edits []string
		days  time.Duration
		want  string
	}{
		{nil, 6, ""},
		{edits(successor("a")), 0, "superseded backoff []"},
		{edits(successor("a"), successor("b")), 0, contested},
		{edits(successor("a"), rival, design+" | frames | superseded_by: c\nframes"), 0, contested},
		{edits(successor("a"), design+" | frames | supersedes: a\nframes"), 0, contested},
		{edits(summed, drafted), 0, "synthesis-written letters [thin-evidence]"},
		{edits(inquiry + " | , june | "), 0, "all-submitted letters [human-decision]"},
		{edits(design + " | proposed | accepted"), 0, "designs-accepted retry [human-decision]"},
		{edits(problem + " | accepted | obsolete"), 0, "problem-obsolete backoff [several-outcomes]"},
		{edits(inquiry + " | open | resolved"), 0, "arc-finished outage [human-decision]"},
		{nil, 7, "stale-design backoff [several-outcomes]"},
		{edits(design + " | proposed | rejected"), 53, ""},
		{edits(design + " | proposed | rejected"), 54, "stale-arc outage [several-outcomes]"},
	} {
		b := clean(t)
		b.Edit(c.edits...)
		b.Pass(c.days * day)
		if proposed(b) != c.want {
			t.Errorf("after %q and %d days: proposed %q, want %q", c.edits, c.days, proposed(b), c.want)
		}
	}
}

func TestADeclineLapsesWithItsEvidenceOrItsPeriod(t *testing.T) {
	b := clean(t)
	decline := func() {
		b.Do(workspace.Decline("not now", b.Open().State().Proposals(nil)...))
		if got := proposed(b); got != "" {
			t.Fatalf("%q is still on offer", got)
		}
	}
	b.Pass(7 * day)
	decline()
	b.Pass(14 * day)
	if proposed(b) == "" {
		t.Error("the decline of a stale design outlasted its period")
	}
	b.Edit(successor("a"))
	decline()
	b.Edit(successor("b"))
	if proposed(b) == "" {
		t.Error("the decline outlasted its evidence")
	}
}

func TestPreflight(t *testing.T) {
	const depends = "design_brief_depends_on_inquiry_resolved"
	for _, c := range []struct{ edit, id, to, blocker string }{
		{"", "retry", "accepted", "decision_derived_from_accepted"},
		{decision + " | [backoff] | [gone]", "retry", "accepted", "decision_derived_from_accepted"},
		{decision + " | [backoff] | [net]", "retry", "accepted", "decision_derived_from_accepted"},
		{"v/SCHEMA.md = ---\nversion: 2\n", "net", "retired", "validation"},
		{problem + " | accepted | draft", "backoff", "accepted", "design_brief_frames_not_draft"},
		{design + " | frames | depends_on: letters\nframes", "backoff", "accepted", depends},
		{"", "outage", "closed", "arc_all_inquiries_closed"},
		{"", "letters", "resolved", "illegal_transition"},
		{"v/SCHEMA.md | version: 1 | version: 2", "net", "retired", "validation"},
	} {
		b := clean(t)
		if c.edit != "" {
			b.Edit(c.edit)
		}
		before := b.Files()
		if plan, err := b.Move(c.id, c.to); err == nil || plan.Checks[0].Blockers[0].Rule != c.blocker {
			t.Errorf("%s → %s gave %v, want %s", c.id, c.to, err, c.blocker)
		}
		b.WantFiles(before)
	}
}

func TestAMoveIsJudgedWithTheKeysThatItSets(t *testing.T) {
	if plan, err := clean(t).Move("backoff", "accepted", "depends_on", "letters"); err == nil || !plan.Change.Empty() {
		t.Errorf("a design was accepted onto an open inquiry: %v", plan.Change)
	}
}

func TestASuccessorMayBeGivenAsAPath(t *testing.T) {
	b := clean(t)
	b.Write("v/briefs/other.md", file("jitter", "design-brief", "draft", "frames: none\n"))
	_, err := b.Move("backoff", "superseded", "successor", "v/briefs/other.md")
	b.Must(err)
	b.WantText(design, "superseded_by: jitter")
}

func TestASealedExplorationIsOnlyItsAuthors(t *testing.T) {
	b := clean(t)
	for actor, want := range map[string]int{"june": 0, "theo": 1} {
		b.Actor = actor
		if hits := b.Open().State().Search(workspace.Query{Text: "zebra"}); len(hits) != want {
			t.Errorf("%s finds %d, want %d", actor, len(hits), want)
		}
	}
	b.Actor = "june"
	if plan, _ := b.Move("letters/keep", "withdrawn"); !plan.Change.Edits[0].Sealed {
		t.Error("the diff would show the lines around the status")
	}
}
