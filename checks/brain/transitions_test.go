package brain_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func move(b *sandbox.Box, id, to string, inputs ...string) {
	b.Helper()
	_, err := b.Move(id, to, inputs...)
	b.Must(err)
}

func wantBlocked(b *sandbox.Box, rule, id, to string, inputs ...string) {
	b.Helper()
	before := b.Files()
	if _, err := b.Move(id, to, inputs...); err == nil || !strings.Contains(err.Error(), rule) {
		b.Fatalf("%s → %s gave %v, want it blocked by %s", id, to, err, rule)
	}
	b.WantFiles(before)
}

func TestArchivingMovesTheDirectoryAndItsLinksAndRestoringBringsThemBack(t *testing.T) {
	const archived = "project-brain/archive/retries/thread.md"
	b := clean(t)
	b.Edit(other + " | node_type | soft_links: [/threads/retries/artifacts/rates.md#top]\nnode_type")
	b.Do(workspace.Rebuild(""))
	before := b.Files()
	wantBlocked(b, "--reason", "retries", "archived")
	move(b, "retries", "archived", "reason", "Solved --> elsewhere")
	b.WantText(archived, "status: archived", "archived_by: mira@example.com", "!maturity")
	b.WantText(other, "/archive/retries/artifacts/rates.md#top")
	wantFindings(b, "")

	move(b, "retries", "active")
	b.WantText(thread, "maturity: refining", "!archived_at", "discarded: Solved -- > elsewhere -->")
	wantFindings(b, "")
	b.Do(workspace.Undo(0))
	b.Do(workspace.Undo(0))
	b.WantFiles(before)
}

func TestAThreadWithAnOpenPromotionIsNotArchived(t *testing.T) {
	b := clean(t)
	move(b, "retries", "in-review", "pr", "https://example.com/1")
	b.WantText(thread, "maturity: locking # for now", "https://example.com/1")
	wantBlocked(b, "illegal_transition", "retries", "parked", "reason", "x")
	move(b, "retries", "active")
	b.Edit(leaf + " | decided | in-review")
	wantBlocked(b, "thread_has_open_promotion", "retries", "archived", "reason", "x")
	b.Edit(leaf + " | in-review | draft")
	move(b, "retries", "archived", "reason", "The request was closed")
}

func TestALeafFollowsItsSpec(t *testing.T) {
	b := clean(t)
	wantBlocked(b, "V-11", "leases", "building", "impl_thread", "retries")
	wantBlocked(b, "impl_thread", "leases-spec", "building")
	move(b, "leases-spec", "building", "impl_thread", "retries")
	b.WantText(other, "status: building", "impl_thread: retries")
	wantBlocked(b, "V-09", "retries", "parked", "reason", "x")
	move(b, "leases", "superseded", "successor", "lanes")
	b.WantText(spec, "status: stale")
	wantFindings(b, "IDX-01 current-state.md:0, IDX-01 thread-index.md:0")
}

func TestHardeningReturnsOnlyToWhereItCameFrom(t *testing.T) {
	b := clean(t)
	b.Write("project-brain/tree/queue/leases.debate/round-01/feedback-in.md", "x")
	move(b, "leases", "hardening")
	wantBlocked(b, "illegal_transition", "leases", "decided")
	move(b, "leases", "specified")
	b.WantText(other, "!pre_hardening_status")
}

func TestProposals(t *testing.T) {
	b := clean(t)
	want := func(want string) {
		t.Helper()
		var got []string
		for _, offer := range b.Open().Judge(b.Open().State().Proposals(nil)) {
			got = append(got, fmt.Sprint(offer.Artifact.ID, " ", offer.To, " ", offer.Clean()))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("proposed %q, want %q", got, want)
		}
	}
	want("")
	b.Pass(29 * 24 * time.Hour)
	b.Edit(spec + " | ready | stale")
	want("leases decided true, retries parked false")
	const promoted = "promoted_to: tree/queue/lanes.md\npromoted_at: 2026-05-02"
	b.Edit(thread + " | active\nmaturity: refining | in-review\nmaturity: locking\n" + promoted)
	want("leases decided true, retries active false")
}

func TestAThreadIsIdleOnlyWhenItsArtifactsAndCommitsAreOldToo(t *testing.T) {
	b := clean(t)
	want := func(want string) {
		t.Helper()
		got := ""
		for _, offer := range b.Open().State().Proposals(nil) {
			got += offer.Reason
		}
		if got != want {
			t.Errorf("proposed %q, want %q", got, want)
		}
	}
	const month = 30 * 24 * time.Hour
	b.Pass(month)
	want("untouched since 2026-05-01")
	b.Edit(memo + " | 05-01 | 05-20")
	want("")
	b.Pass(month)
	want("untouched since 2026-05-20")
	t.Setenv("GIT_COMMITTER_DATE", "2026-06-15T12:00:00Z")
	b.Commit()
	want("")
	t.Setenv("GIT_COMMITTER_DATE", "2026-07-30T12:00:00Z")
	b.Write("project-brain/threads/other/notes.md", "x")
	b.Commit()
	b.Pass(month)
	want("untouched since 2026-06-15")
}

func TestSetTouchesTheThreadAndKeepsTheH1InStep(t *testing.T) {
	b := clean(t)
	artifact, err := b.Open().State().Resolve("retries")
	b.Must(err)
	b.Do(workspace.Set(artifact.Ref, checks.Values{"title": "Retry: when", "assigned_to": "mira, theo"}))
	b.WantText(thread, `title: "Retry: when"`, "# Retry: when\n", "assigned_to: [mira, theo]")
	b.WantText(thread, `last_modified_at: "2026-06-01T12:00:00Z"`)
	if _, err := b.Open().Apply(workspace.Set(artifact.Ref, checks.Values{"maturity": "ripe"})); err == nil {
		t.Error("a maturity that does not exist was written")
	}
}
