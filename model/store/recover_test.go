package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"brainwatch/model"
)

func editOfA(store Store) model.Change {
	return model.Change{Edits: []model.Edit{{Path: store.abs("a.md"), Before: text("a"), After: text("A")}}}
}

// twoSaves saves a.md through a handle opened before the swap, and then by name.
func twoSaves(t *testing.T, store Store, byName, at string) func(string) error {
	return func(step string) error {
		if step == at {
			must(t, os.WriteFile(store.abs(".brainwatch-1-0.tmp"), []byte("through the handle"), 0o644))
			must(t, os.WriteFile(store.abs("a.md"), []byte(byName), 0o644))
		}
		if step == "record" && at == step {
			return syscall.ENOSPC
		}
		return nil
	}
}

func wantSetAside(t *testing.T, store Store, want string) {
	t.Helper()
	kept := store.SetAside()
	if len(kept) != 1 {
		t.Fatalf("set aside %v, want one file", kept)
	}
	if data, _ := os.ReadFile(kept[0]); string(data) != want {
		t.Errorf("set aside %q, want %q", data, want)
	}
}

func TestAWriteBetweenTwoSavesIsRecordedAndNamesTheFirst(t *testing.T) {
	store := plant(t, tree{"a.md": "a"})
	writer, err := store.Lock()
	must(t, err)
	defer writer.Unlock()
	writer.beforeStep = twoSaves(t, store, "A and mine", "compare")
	_, err = writer.Commit(editOfA(store), Entry{})
	must(t, err)
	wantTree(t, store, tree{"a.md": "A and mine"})
	wantSetAside(t, store, "through the handle")
	if len(writer.Recovered) != 1 || !strings.Contains(writer.Recovered[0], store.relative(store.SetAside()[0])) {
		t.Errorf("it says %q, want the place of the first save", writer.Recovered)
	}
}

func TestARollbackKeepsASaveThoughAnotherRestoredTheOldText(t *testing.T) {
	store := plant(t, tree{"a.md": "a"})
	if _, err := commit(store, editOfA(store), Entry{}, twoSaves(t, store, "a", "record")); err == nil {
		t.Fatal("the write did not fail")
	}
	wantSetAside(t, store, "through the handle")
}

func TestRecoveryAndUndoKeepModesWithoutTheTemporaryFiles(t *testing.T) {
	for _, crash := range []bool{true, false} {
		store := plant(t, oldTree)
		must(t, errors.Join(os.Chmod(store.abs("a.md"), 0o750), os.Chmod(store.abs("gone.md"), 0o700)))
		entry, err := commit(store, bigChange(store), Entry{}, nil)
		must(t, err)
		if crash {
			must(t, os.Rename(store.LedgerPath(), store.journalPath()))
			recoverStore(t, store)
		} else {
			reverse, err := store.Reverse(entry)
			must(t, err)
			_, err = commit(store, reverse, Entry{Undoes: entry.ID}, nil)
			must(t, err)
		}
		wantTree(t, store, oldTree)
		edited, deleted := modeAt(store.abs("a.md")), modeAt(store.abs("gone.md"))
		if edited != 0o750 || deleted != 0o700 {
			t.Errorf("crash %v: the modes are %v and %v, want 0750 and 0700", crash, edited, deleted)
		}
	}
}

func TestRecoveryFollowsNoLinkOutside(t *testing.T) {
	created := func(path string) string {
		return `"files":[{"path":"` + path + `","after":"` + hashOf(text("theirs")) + `"}]`
	}
	const edited = `"files":[{"path":"a.md","before":"x","after":"y"}]`
	for name, c := range map[string]struct{ link, target, journal string }{
		"the place for versions":  {DirName + "/recovered/1", ".", edited},
		"a file's parent":         {"out", ".", created("out/file")},
		"a link moved on the way": {"link", ".", created("out/file") + `,"moves":[{"from":"out","to":"link"}]`},
		"a link moved under a move": {
			"link", ".", `"moves":[{"from":"out/new","to":"a.md"},{"from":"out","to":"link"}]`,
		},
		"a link moved into the store": {"link", ".", `"moves":[{"from":".brainwatch/recovered","to":"link"}]`},
		"a temporary file":            {"sub/.brainwatch-1-0.tmp", "file", `"files":[{"path":"sub/b","before":"x"}]`},
	} {
		t.Run(name, func(t *testing.T) {
			outside := plant(t, tree{"file": "theirs"})
			journal := `{"version":1,"id":1,` + c.journal + "}"
			files := tree{"a.md": "a", "sub/b": "b", ".brainwatch-1-0.tmp": "t", DirName + "/journal.json": journal}
			store := plant(t, files)
			must(t, os.MkdirAll(filepath.Dir(store.abs(c.link)), 0o777))
			must(t, os.Symlink(outside.abs(c.target), store.abs(c.link)))
			if _, err := store.Lock(); err == nil {
				t.Error("the journal was accepted")
			}
			wantTree(t, outside, tree{"file": "theirs"})
			if kept := store.SetAside(); len(kept) > 0 {
				t.Errorf("it copied %v", kept)
			}
		})
	}
}

func TestAHeldFileIsTriedAgainForAMoment(t *testing.T) {
	held := errors.New("held")
	for _, c := range []struct {
		failures int
		failure  error
		want     error
	}{{3, held, nil}, {1000, held, held}, {1, os.ErrNotExist, os.ErrNotExist}} {
		tries := append(slices.Repeat([]error{c.failure}, c.failures), nil)
		got := retryWhile(func(err error) bool { return errors.Is(err, held) }, func(time.Duration) {}, func() error {
			next := tries[0]
			tries = tries[1:]
			return next
		})
		if !errors.Is(got, c.want) {
			t.Errorf("%d times %v gave %v, want %v", c.failures, c.failure, got, c.want)
		}
	}
}

func TestDeviceNamesAreNeverBroughtIn(t *testing.T) {
	store := plant(t, tree{"prn/a.md": "a"})
	for path, refused := range map[string]bool{
		"con": true, "AUX.md": true, "threads/nul/thread.md": true, "com1.tar.gz": true, "lpt9 .md": true,
		"console.md": false, "com10.md": false, "a.con": false, "prn/b.md": false,
	} {
		for _, change := range []model.Change{
			{Edits: []model.Edit{{Path: store.abs(path), After: text("")}}},
			{Moves: []model.Move{{From: store.abs("old"), To: store.abs(path)}}},
		} {
			if err := CheckNames(change); errors.Is(err, ErrRefused) != refused {
				t.Errorf("%s gave %v, want refused: %v", path, err, refused)
			}
		}
	}
}
