//go:build unix

package main

import (
	"fmt"
	"slices"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/internal/terminal"
)

const (
	enterKey = "\r"
	writeKey = "\x13" // ctrl+s
)

// A journey is a dashboard that starts in an empty directory and gets nothing but keys.
type journey struct {
	session
	// before holds the files as they were before each write.
	before []map[string]string
}

func setOut(t *testing.T, source string) *journey {
	b := sandbox.New(t, "")
	running, err := terminal.Start(command(b, "."), 80, 24) // with no editor to open
	b.Must(err)
	b.Cleanup(running.Close)
	j := &journey{session: session{b, running}}
	j.press("", "There is no source here yet")
	j.choose(source, "init "+source)
	j.press("", "What this writes", "(new)")
	j.step(enterKey, "started a "+source)
	return j
}

// step presses a key that writes, and demands that the workspace is clean after it.
func (j *journey) step(key string, texts ...string) {
	j.Helper()
	j.before = append(j.before, j.Files())
	j.write(key, "u undoes it", append(texts, "✓ clean")...)
	if output, err := command(j.Box, "--once").CombinedOutput(); err != nil {
		j.Fatalf("after write %d: %v\n%s", len(j.before), err, output)
	}
}

// choose types in an open menu, and takes the entry that this selects.
func (j *journey) choose(typed, entry string) {
	j.Helper()
	j.press(typed, typed+"▏", "─ "+entry+" ─")
	j.press(enterKey, "What this writes")
}

// create opens the form of a kind on the selected row, and types a title.
func (j *journey) create(kind, title string) {
	j.Helper()
	j.press("c", "Create:")
	j.choose(kind, "new "+kind)
	j.press(title, title+"▏")
}

// advance goes down the selected artifact's statuses, and applies the last move.
func (j *journey) advance(moves ...string) {
	j.Helper()
	j.press("t", moves[0])
	for _, move := range moves[1:] {
		j.press("j", move)
	}
	j.press("", "a apply")
	j.step("a", "!move it to")
}

// goBack undoes every write, and demands the very bytes from before each.
func (j *journey) goBack() {
	j.Helper()
	for i, files := range slices.Backward(j.before) {
		j.press("u", fmt.Sprintf("undid entry %d", i+1))
		j.WantFiles(files)
	}
}

func TestKeysTakeAThreadFromNothingToADecidedLeafAndTheArchive(t *testing.T) {
	t.Parallel()
	j := setOut(t, "brain")
	j.press("", "[2 Threads")

	j.create("thread", "Storage")
	j.press("", "threads/storage/")
	j.step(writeKey, "new thread: Storage", "exploring")
	j.press("g", "─ project-brain/threads/storage/thread.md")

	j.create("leaf", "Use SQLite")
	j.press(enterKey, "▸ thread")
	j.press(enterKey, "▸ domain")
	j.press("data/local", "+ domain: data/local")
	j.step(writeKey, "new leaf: Use SQLite", "leaf · draft")
	j.WantText("project-brain/threads/storage/tree-staging/data/local/use-sqlite.md", "source_thread: storage")

	j.press(":", "Do:")
	j.choose("promote", "promote")
	j.press("", "move project-brain/threads/storage/tree-staging")
	j.step(writeKey, "promoted from storage", "decided")
	j.WantText("project-brain/tree/data/local/use-sqlite.md", "status: decided")
	j.WantText("project-brain/tree/data/local/NODE.md", "use-sqlite.md")

	j.press("g", "─ project-brain/threads/storage/thread.md")
	j.press(":", "Do:")
	j.choose("archived", "transition archived")
	j.press("It is decided", "It is decided▏", "move project-brain/threads/storage")
	j.step(writeKey, "Archived")
	j.WantText("project-brain/archive/storage/thread.md", "status: archived", "tree/data/local/use-sqlite.md")

	j.goBack()
}

func TestKeysTakeAVaultFromAProblemThroughDesignAndDecisionToAClosedArc(t *testing.T) {
	t.Parallel()
	const day = "2026-06-01-"
	j := setOut(t, "vault")
	j.press("", "[2 Index", "─ vault/scopes/general.md")
	create := func(kind, title, file string) {
		t.Helper()
		j.create(kind, title)
		j.press("", day+file+".md (new)")
		j.step(writeKey, "new "+kind+": "+title, day+file+".md ─")
	}

	create("arc", "Speed", "speed")
	create("problem-brief", "Slow search", "slow-search")
	j.advance("draft → accepted")
	create("design-brief", "An index", "an-index")
	j.advance("draft → proposed", "draft → accepted")
	create("decision", "Index titles", "index-titles")
	j.advance("draft → accepted")
	j.press("g", day+"speed.md ─")
	j.advance("open → closed")

	j.WantText("vault/briefs/"+day+"an-index.md", " accepted\n", day+"slow-search")
	j.WantText("vault/decisions/"+day+"index-titles.md", " accepted\n", day+"an-index", day+"speed")
	j.WantText("vault/arcs/"+day+"speed.md", " closed\n")
	j.goBack()
}
