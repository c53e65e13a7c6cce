package brain_test

import (
	"os"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

func TestANewThreadAvoidsReservedNames(t *testing.T) {
	for _, title := range []string{"Debate", "Artifacts", "Attachments", "Tree staging", "Aux"} {
		b := clean(t)
		b.Do(workspace.New("thread", title, nil))
		slug := strings.ToLower(strings.ReplaceAll(title, " ", "-")) + "-thread"
		b.WantText("project-brain/threads/"+slug+"/thread.md", "id: "+slug+"\n")
		if artifact, err := b.Open().State().Resolve(slug); err != nil || artifact.Type != "thread" {
			t.Errorf("%s is a %q (%v), want a thread", slug, artifact.Type, err)
		}
	}
}

func TestANewThreadThatWouldNotBeReadIsRefused(t *testing.T) {
	for _, id := range []string{".hidden", "cache.debate", ".."} {
		b := clean(t)
		before := b.Files()
		if _, err := b.Open().Apply(workspace.New("thread", "Cache", checks.Values{"id": id})); err == nil {
			t.Errorf("the thread %s was made", id)
		}
		b.WantFiles(before)
	}
}

func TestNoThreadIsPutBehindALinkThatIsNotFollowed(t *testing.T) {
	b, outside := clean(t), t.TempDir()
	if err := os.Symlink(outside, b.Abs("project-brain/archive")); err != nil {
		t.Skip("needs symbolic links")
	}
	const cause = "is a link that is not followed"
	if _, err := b.Move("retries", "archived", "reason", "x"); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("archiving gave %v, want %q", err, cause)
	}
	b.Must(os.RemoveAll(b.Abs("project-brain/threads")))
	b.Must(os.Symlink(outside, b.Abs("project-brain/threads")))
	_, err := b.Open().Apply(workspace.New("thread", "Cache", nil))
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("new gave %v, want %q", err, cause)
	}
	if written, _ := os.ReadDir(outside); len(written) > 0 {
		t.Errorf("%s was written outside the workspace", written[0].Name())
	}
}

func TestTimesAndListsAreWrittenAsTheOriginalToolWritesThem(t *testing.T) {
	const made = "project-brain/threads/cache/thread.md"
	b := clean(t)
	b.Do(workspace.New("thread", "Cache", checks.Values{"assigned_to": "theo"}))
	b.WantText(made, "created_at: 2026-06-01T12:00:00Z", `last_modified_at: "2026-06-01T12:00:00Z"`)
	b.WantText(made, "assigned_to: [theo]")
	move(b, "cache", "parked", "reason", "2026", "tags", "later", "created_at", "2026-05-02")
	b.WantText(made, `parked_at: "2026-06-01T12:00:00Z"`, `parked_reason: "2026"`, "tags: [later]",
		"created_at: 2026-05-02T00:00:00Z")
}

func TestATitleStaysTextInTheIndex(t *testing.T) {
	b := clean(t)
	b.Do(workspace.Rebuild(""))
	b.Do(workspace.New("thread", "<img src=x> [go](there) | on", nil))
	b.WantText("project-brain/thread-index.md", `| \<img src=x> \[go\](there) \| on |`)
	b.WantText("project-brain/current-state.md", `**\<img src=x> \[go\](there) | on**`)
	wantFindings(b, "")
}

func TestNoIndexIsRebuiltFromASparseCheckoutThatGitCannotList(t *testing.T) {
	b := clean(t)
	b.Commit()
	b.Git("config", "core.sparseCheckout", "true")
	b.Write(".git/info/sparse-checkout", "/*\n")
	w := b.Open()
	b.Write(".git/index", "torn")
	if _, err := w.Apply(workspace.Rebuild("")); err == nil || !strings.Contains(err.Error(), "git cannot list") {
		t.Errorf("the rebuild gave %v, want a refusal", err)
	}
}
