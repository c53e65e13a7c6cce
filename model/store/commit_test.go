package store

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"brainwatch/model"
)

type tree map[string]string

var (
	oldTree = tree{"a.md": "a", "gone.md": "gone", "threads/x/thread.md": "x", "threads/x/notes.md": "notes"}
	newTree = tree{"a.md": "A", "new/deep/file.md": "new", "archive/x/thread.md": "X", "archive/x/notes.md": "notes"}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plant(t *testing.T, files tree) Store {
	t.Helper()
	store := Open(t.TempDir())
	for path, text := range files {
		must(t, os.MkdirAll(filepath.Dir(store.abs(path)), 0o777))
		must(t, os.WriteFile(store.abs(path), []byte(text), 0o644))
	}
	return store
}

func filesOf(t *testing.T, store Store) tree {
	t.Helper()
	files := tree{}
	must(t, filepath.WalkDir(store.home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || model.Within(store.own(), path) {
			return err
		}
		data, err := os.ReadFile(path)
		files[store.relative(path)] = string(data)
		return err
	}))
	return files
}

func wantTree(t *testing.T, store Store, want tree) {
	t.Helper()
	if got := filesOf(t, store); !maps.Equal(got, want) {
		t.Fatalf("files are %v, want %v", got, want)
	}
}

func text(data string) model.Content { return model.Content{Exists: true, Data: []byte(data)} }

// bigChange turns oldTree into newTree: it edits, creates, deletes and moves a directory.
func bigChange(store Store) model.Change {
	return model.Change{
		Edits: []model.Edit{
			{Path: store.abs("a.md"), Before: text("a"), After: text("A")},
			{Path: store.abs("gone.md"), Before: text("gone")},
			{Path: store.abs("new/deep/file.md"), After: text("new")},
			{Path: store.abs("threads/x/thread.md"), Before: text("x"), After: text("X")},
		},
		Moves: []model.Move{{From: store.abs("threads/x"), To: store.abs("archive/x")}},
	}
}

func commit(store Store, change model.Change, entry Entry, beforeStep func(string) error) (Entry, error) {
	writer, err := store.Lock()
	if err != nil {
		return entry, err
	}
	defer writer.Unlock()
	writer.beforeStep = beforeStep
	return writer.Commit(change, entry)
}

// atStep runs an action before the nth step, counted from 0.
func atStep(n int, action func(step string) error) func(string) error {
	return func(step string) error {
		n--
		if n == -1 {
			return action(step)
		}
		return nil
	}
}

func countSteps(t *testing.T) (steps int) {
	store := plant(t, oldTree)
	_, err := commit(store, bigChange(store), Entry{}, func(string) error { steps++; return nil })
	must(t, err)
	return steps
}

func TestCommitAndUndoRestoreEveryByteAndMode(t *testing.T) {
	store := plant(t, oldTree)
	must(t, os.Chmod(store.abs("a.md"), 0o750))
	entry, err := commit(store, bigChange(store), Entry{Kind: "test"}, nil)
	must(t, err)
	wantTree(t, store, newTree)

	reverse, err := store.Reverse(entry)
	must(t, err)
	_, err = commit(store, reverse, Entry{Undoes: entry.ID}, nil)
	must(t, err)
	wantTree(t, store, oldTree)
	if info, _ := os.Stat(store.abs("a.md")); info.Mode().Perm() != 0o750 {
		t.Errorf("mode is %v, want 0750", info.Mode())
	}
	if exists(store.abs("new")) || exists(store.abs("archive")) {
		t.Error("undo left the directories that the write had made")
	}
}

func TestUndoIsRefusedOnceAFileHasMovedOn(t *testing.T) {
	store := plant(t, oldTree)
	entry, err := commit(store, bigChange(store), Entry{}, nil)
	must(t, err)
	must(t, os.WriteFile(store.abs("archive/x/thread.md"), []byte("mine"), 0o644))
	_, refusal := store.Reverse(entry)
	if !errors.Is(refusal, ErrRefused) || !strings.Contains(refusal.Error(), "archive/x/thread.md") {
		t.Errorf("got %v, want a refusal that names the file", refusal)
	}
}

func TestAFullDiskAtAnyStepChangesNothing(t *testing.T) {
	for n := range countSteps(t) - 1 {
		store := plant(t, oldTree)
		_, err := commit(store, bigChange(store), Entry{}, atStep(n, func(string) error { return syscall.ENOSPC }))
		if !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("step %d: got %v, want the disk's error", n, err)
		}
		wantTree(t, store, oldTree)
		if ledger, _ := store.Ledger(); len(ledger) > 0 || store.Pending() {
			t.Fatalf("step %d left an entry or a journal", n)
		}
	}
}

// TestMain lets the test binary stand in for a writer that is killed.
func TestMain(m *testing.M) {
	if home := os.Getenv("KILLED_WRITER_HOME"); home != "" {
		n, _ := strconv.Atoi(os.Getenv("KILLED_WRITER_STEP"))
		_, _ = commit(Open(home), bigChange(Open(home)), Entry{}, atStep(n, func(string) error {
			self, _ := os.FindProcess(os.Getpid())
			_ = self.Kill()
			select {}
		}))
	}
	os.Exit(m.Run())
}

func killWriterAt(t *testing.T, step int) Store {
	t.Helper()
	store := plant(t, oldTree)
	child := exec.Command(os.Args[0], "-test.run=^$")
	child.Env = append(os.Environ(), "KILLED_WRITER_HOME="+store.home, "KILLED_WRITER_STEP="+strconv.Itoa(step))
	if child.Run() == nil {
		t.Fatalf("the writer outlived step %d", step)
	}
	return store
}

func recoverStore(t *testing.T, store Store) []string {
	t.Helper()
	writer, err := store.Lock()
	must(t, err)
	writer.Unlock()
	if store.Pending() {
		t.Fatal("the journal is still there")
	}
	return writer.Recovered
}

func TestAWriterKilledAtAnyStepLeavesAllOrNothing(t *testing.T) {
	steps := countSteps(t)
	for n := range steps {
		store := killWriterAt(t, n)
		recoverStore(t, store)
		if n == steps-1 {
			wantTree(t, store, newTree)
		} else {
			wantTree(t, store, oldTree)
		}
	}
}

func TestAnEditBetweenKillAndRecoveryIsKept(t *testing.T) {
	steps := countSteps(t)
	for n := range steps {
		store := killWriterAt(t, n)
		swapped := filesOf(t, store)["a.md"] == "A"
		must(t, os.WriteFile(store.abs("a.md"), []byte("mine"), 0o644))
		notes := recoverStore(t, store)
		want := maps.Clone(oldTree)
		if n == steps-1 {
			want = maps.Clone(newTree)
		} else if swapped && !strings.Contains(fmt.Sprint(notes), "recovered/1/") {
			t.Errorf("step %d: recovery says %q, want the place of the other version", n, notes)
		}
		want["a.md"] = "mine"
		wantTree(t, store, want)
	}
}

func TestASaveAtAnyStepIsNeverLost(t *testing.T) {
	for n := range countSteps(t) {
		store := plant(t, oldTree)
		_, err := commit(store, bigChange(store), Entry{}, atStep(n, func(string) error {
			return os.WriteFile(store.abs("a.md"), []byte("mine"), 0o644)
		}))
		want := maps.Clone(newTree)
		if errors.Is(err, ErrStale) {
			want = maps.Clone(oldTree)
		}
		want["a.md"] = "mine"
		wantTree(t, store, want)
	}
}

func TestASaveThroughAFileHeldOpenIsRescued(t *testing.T) {
	store := plant(t, oldTree)
	held, err := os.OpenFile(store.abs("a.md"), os.O_WRONLY, 0)
	must(t, err)
	_, err = commit(store, bigChange(store), Entry{}, func(step string) error {
		if step == "tidy" {
			_, _ = held.WriteString("late")
		}
		return nil
	})
	must(t, errors.Join(err, held.Close()))
	if kept, _ := filepath.Glob(store.own("recovered", "1", "*-a.md")); len(kept) != 1 {
		t.Errorf("rescued %v, want one version of a.md", kept)
	}
}

func TestAnExchangeInStepsCanBeSettledAnywhere(t *testing.T) {
	for _, left := range []tree{
		{"f": "old", "t": "new", "t.old": "old"},
		{"t": "new", "t.old": "old"},
		{"f": "old", "t.old": "new"},
	} {
		store := plant(t, left)
		must(t, settleExchange(store.abs("t"), store.abs("f")))
		must(t, exchangeInSteps(store.abs("t"), store.abs("f")))
		wantTree(t, store, tree{"f": "new", "t": "old"})
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	outside := t.TempDir()
	for name, spoil := range map[string]func(Store) error{
		"read-only":          func(s Store) error { return os.Chmod(s.abs("threads/x/thread.md"), 0o444) },
		"outside":            func(s Store) error { return os.Symlink(outside, s.abs("new")) },
		"changed after":      func(s Store) error { return os.MkdirAll(s.abs("archive/x"), 0o777) },
		"is a symbolic link": func(s Store) error { return os.Symlink(outside, s.own()) },
	} {
		store := plant(t, oldTree)
		must(t, spoil(store))
		if _, err := commit(store, bigChange(store), Entry{}, nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v, want an error with %q", err, name)
		}
		_ = os.Remove(store.abs("new"))
		_ = os.Remove(store.own())
		wantTree(t, store, oldTree)
		if written, _ := os.ReadDir(outside); len(written) > 0 {
			t.Errorf("%s: wrote %v outside the workspace", name, written)
		}
	}
}

func TestParallelWritersKeepTheLedgerWholeEvenWithATornLine(t *testing.T) {
	const torn = `{"version":1,"id":1,"kind":"fix"}` + "\n" + `{"version":1,"id":2,"ki`
	store := plant(t, tree{"count": "", DirName + "/ledger.jsonl": torn})
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			writer, err := store.Lock()
			if err == nil {
				defer writer.Unlock()
				seen, _ := os.ReadFile(store.abs("count"))
				before, after := text(string(seen)), text(string(seen)+"x")
				edit := model.Edit{Path: store.abs("count"), Before: before, After: after}
				_, err = writer.Commit(model.Change{Edits: []model.Edit{edit}}, Entry{})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	wantTree(t, store, tree{"count": "xxxxxxxx"})
	if ledger, _ := store.Ledger(); len(ledger) != 9 || ledger[8].ID != 9 {
		t.Errorf("the ledger is %v, want entries 1 to 9", ledger)
	}
}

func TestRepeatedUndosWalkBack(t *testing.T) {
	ledger := Ledger{{ID: 1}, {ID: 2}, {ID: 3, Bookkeeping: true}, {ID: 4, Undoes: 2}}
	if last, _ := ledger.Last(); last.ID != 1 {
		t.Errorf("last is %d, want 1", last.ID)
	}
	if last, _ := append(ledger, Entry{ID: 5, Undoes: 4}).Last(); last.ID != 2 {
		t.Errorf("after a redo the last is %d, want 2", last.ID)
	}
}
