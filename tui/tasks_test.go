package tui

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const taskRecord = ".ai/local/state/current.yaml"

// committedLayer is a new layer beside some code, without a task.
func committedLayer(t *testing.T) *sandbox.Box {
	b := sandbox.New(t, "-- store/store.go --\npackage store\n-- web/testdata/page.html --\n<p>\n")
	b.Commit()
	b.Do(workspace.Init("layer"))
	b.Commit()
	return b
}

// recordOf is an active task that began at HEAD, at the start of the box's clock.
func recordOf(b *sandbox.Box, id, title, branch, scope string) string {
	began := sandbox.Epoch.UTC().Format(time.RFC3339)
	return strings.Join([]string{
		"id: " + id, `task: "` + title + `"`, "profile: routine", `owner: "mira"`, "scope:", "  - " + scope,
		"started_at: " + began, "checkpoint_at: " + began, "outcome: active",
		"branch: " + branch, "head: " + b.Git("rev-parse", "HEAD"), "",
	}, "\n")
}

func atWork(t *testing.T) *harness {
	b := committedLayer(t)
	b.Write(taskRecord, recordOf(b, "t-1", "Lock the store", "main", "store"))
	h := start(t, b, 160, 45)
	h.keys("8")
	h.sync() // what the pane follows is watched from its first look on
	return h
}

func TestTheTasksPaneFollowsSavesCommitsWorktreesAndTheClock(t *testing.T) {
	t.Parallel()
	h := atWork(t)
	h.see("task: Lock the store", "[8 Tasks]", "exact", "checkpoint in 15m", "!Touched files")

	h.Write("store/lock.go", "package store\n")
	h.sync()
	h.see("Touched files 1", "store/lock.go", "!L-29")

	h.Write("web/testdata/page.html", "<p>locked\n") // where no source is looked for
	h.sync()
	h.see("[8 Tasks 1]", "L-29 web/testdata/page.html", "✖ web/testdata/page.html")

	h.Git("checkout", "--quiet", "web")
	h.Commit()
	h.sync()
	h.see("[8 Tasks]", "advanced", "store/lock.go", "!L-29")

	other := filepath.Join(filepath.Dir(h.Dir), "other")
	h.Git("worktree", "add", "--quiet", "-b", "other", other)
	h.sync()
	h.sync()
	h.Write("../other/"+taskRecord, recordOf(h.Box, "t-2", "Shard the store", "other", "store/shards"))
	h.sync()
	h.see("Other worktrees 1", "overlaps  other", "L-33")

	h.Pass(time.Minute)
	h.sync()
	h.see("checkpoint in 14m")
	h.Pass(15 * time.Minute)
	h.sync()
	h.see("L-30", "checkpoint due")

	h.Git("checkout", "--quiet", "-b", "elsewhere")
	h.keys("1")
	h.see("task: Lock the store", "8 Tasks 1", "!L-28")
}

func TestATaskIsStartedQuestionedAndFinishedFromThePane(t *testing.T) {
	t.Parallel()
	h := start(t, committedLayer(t), 160, 45)
	h.keys("8")
	h.see("No task is active", "task start TITLE --scope PATH", "!task: Lock")

	h.keys("a", "Lock it", "enter", "store", "ctrl+s")
	h.see("task: Lock it")
	h.keys("g", "a", "Half way", "ctrl+s")
	h.see("Checkpoints", "Half way")

	h.keys(":", "task ask", "enter", "Which lock?", "ctrl+s")
	h.see("Open questions 1", "L-31")
	h.keys("/", "asked", "enter", "a", "A file", "ctrl+s", "esc")
	h.WantText(".ai/local/state/open-questions.md", "[resolved", " — A file")
	h.see("!Open questions")

	before := h.Files()
	h.keys(":", "task finish", "enter", "ctrl+s")
	h.see("cannot be finished as completed")
	h.WantFiles(before)
	h.keys("esc")

	h.keys("g", "t")
	h.see("completed", "partial", "blocked", "no_match", "failed")
	h.keys("G", "enter", "No lock fits.", "ctrl+s")
	h.WantText(taskRecord, "outcome: failed")
	h.see("!task: Lock")
}

func TestAnOutcomeThatNeedsAVerifyCommandIsLeftToTheShell(t *testing.T) {
	t.Parallel()
	h := atWork(t)
	h.Write(".ai/repo/profiles/routine.yaml", "name: routine\nverification:\n  verify_command_required: true\n")
	h.sync()
	before := h.Files()
	h.keys("g", "t")
	h.see("in a shell", "--verify-command", "copy the command")
	if h.current().selected().act == nil || h.shownWrite() != nil {
		t.Fatal("completed is offered as a write")
	}
	h.WantFiles(before)
}

func TestTheTasksPaneNeedsGit(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	b.Do(workspace.Init("layer"))
	h := start(t, b, 120, 35)
	h.keys("8")
	h.see("Tasks need git", "!8 Tasks")
}
