package brain_test

import (
	"os"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	stagingDir  = "project-brain/threads/retries/tree-staging"
	indexFile   = "project-brain/thread-index.md"
	pullRequest = "https://example.com/pull/1"
)

func withStagedLeaves(t *testing.T) *sandbox.Box {
	t.Parallel()
	b := clean(t)
	b.Write(stagingDir+"/net/tls/pins.md", file("pins", "Pins", "status: draft\nnode_type: leaf\ndomain: net/tls\n"))
	b.Write(stagingDir+"/net/waits.md", file("waits", "Waits", "status: draft\nnode_type: leaf\ndomain: net\n"))
	b.Do(workspace.Rebuild(""))
	return b
}

func promoting(b *sandbox.Box, promotion workspace.Promotion) workspace.Job {
	job, err := b.Open().State().Promote("retries", promotion)
	b.Must(err)
	return job
}

func TestPromotingAndArchivingIsOneChangeThatUndoTakesBack(t *testing.T) {
	b := withStagedLeaves(t)
	before := b.Files()
	_, err := b.Open().Apply(promoting(b, workspace.Promotion{Leaves: []string{"pins"}, Archive: true}))
	if err == nil || !strings.Contains(err.Error(), "waits.md would stay staged") {
		t.Fatalf("got %v, want a refusal for the leaf that is left", err)
	}
	b.WantFiles(before)
	b.Do(promoting(b, workspace.Promotion{Archive: true}))
	b.WantText("project-brain/archive/retries/thread.md", "status: archived", "tree/net/tls/pins.md")
	b.WantText("project-brain/tree/net/NODE.md", "(./waits.md)", "(./tls/NODE.md)")
	if _, err := os.Stat(b.Abs("project-brain/archive/retries/tree-staging")); err == nil {
		t.Error("the emptied tree-staging is still there")
	}
	wantFindings(b, "")
	b.Do(workspace.Undo(0))
	b.WantFiles(before)
}

func TestRefusalsLeadToTheEndOfAPromotionBegunWithTransition(t *testing.T) {
	b := withStagedLeaves(t)
	wantBlocked(b, "brainwatch promote retries pins", "pins", "decided")
	move(b, "retries", "in-review", "pr", pullRequest)
	wantBlocked(b, "brainwatch finalize retries --archive", "retries", "archived")
	move(b, "retries", "active")
	wantBlocked(b, "brainwatch promote retries", "retries", "archived", "reason", "x")
	b.Do(promoting(b, workspace.Promotion{PR: pullRequest}))
	b.WantText(thread, "status: in-review", "!promoted_to")
	move(b, "retries", "active")
	wantBlocked(b, "brainwatch finalize retries", "retries", "archived", "reason", "x")
	job, err := b.Open().State().Finalize("retries", true)
	b.Must(err)
	b.Do(job)
	b.WantText("project-brain/tree/net/waits.md", "status: decided")
	b.WantText("project-brain/archive/retries/thread.md", "tree/net/waits.md", "tree/queue/lanes.md")
	wantFindings(b, "")
}

func TestOneFixResolvesConflictsInStampsAndInTheIndex(t *testing.T) {
	const conflict = "<<<<<<< ours\nlast_modified_at: 2026-05-03\nlast_modified_by: mira\n||||||| base\n=======\n" +
		"last_modified_at: 2026-05-04\nlast_modified_by: theo\n>>>>>>> theirs\nstatus:"
	b := withStagedLeaves(t)
	all := workspace.Fix(func(checks.Finding) bool { return true })
	sound := b.Read(thread)
	b.Write(thread, strings.Replace(sound, "status:", strings.Replace(conflict, "theo", "theo\ntags: [x]", 1), 1))
	if plan := b.Do(all); plan.Applied() {
		t.Fatal("a conflict in another key was fixed")
	}
	b.Write(thread, strings.Replace(sound, "status:", conflict, 1))
	b.Write(indexFile, b.Read(indexFile)+"\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")
	b.Do(all)
	b.WantText(thread, "last_modified_by: theo", "!2026-05-03")
	wantFindings(b, "")
}

func TestAMissingIndexIsMadeOnlyWhenAskedFor(t *testing.T) {
	b := clean(t)
	if plan := b.Do(workspace.Fix(func(checks.Finding) bool { return true })); plan.Applied() {
		t.Fatal("a bare fix made the index")
	}
	b.Do(workspace.Fix(func(finding checks.Finding) bool { return finding.Code == "IDX-01" }))
	wantFindings(b, "")
}
