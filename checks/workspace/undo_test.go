package workspace_test

import (
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func retitle(b *sandbox.Box, id, title string) (workspace.Plan, error) {
	w := b.Open()
	artifact, err := w.State().Resolve(id)
	b.Must(err)
	return w.Apply(workspace.Set(artifact.Ref, checks.Values{"nickname": title}))
}

func TestUndoPassesOverWhatGitTookBack(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	before := b.Files()
	b.Do(fixing("V-05"))
	b.Commit()
	for _, title := range []string{"one", "two"} {
		_, err := retitle(b, "ordering", title)
		b.Must(err)
	}
	_, err := b.Move("ordering", "archived", "reason", "done")
	b.Must(err)
	_, err = retitle(b, "ordering", "three")
	b.Must(err)
	b.Git("reset", "--hard")
	b.Git("clean", "-fd")

	if _, err := b.Open().Apply(workspace.Undo(3)); err == nil || !strings.Contains(err.Error(), "taken back already") {
		t.Errorf("got %v, want to hear that it was taken back", err)
	}
	if plan := b.Do(workspace.Undo(0)); plan.Entry.Undoes != 1 || len(plan.Remarks) != 4 {
		t.Errorf("undid %d with the remarks %q, want 1 and the four passed over", plan.Entry.Undoes, plan.Remarks)
	}
	b.WantFiles(before)
}

func TestUndoTakesBackWhatGitLeftOfAWrite(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	before := b.Files()
	b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	b.Git("checkout", "--", keysThread)
	b.Do(workspace.Undo(0))
	b.WantFiles(before)
}

func TestUndoStopsAtAPersonsEdit(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Do(fixing("V-05"))
	b.Do(fixing("V-07"))
	b.Edit(keysThread + " | for a day | for a week")
	if _, err := b.Open().Apply(workspace.Undo(0)); err == nil || !strings.Contains(err.Error(), "changed since") {
		t.Errorf("got %v, want a refusal", err)
	}
}
