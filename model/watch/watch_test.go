package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"brainwatch/model"
)

type scene struct {
	*testing.T
	*Watcher
	dir string
}

func newScene(t *testing.T, watcher *Watcher) scene {
	s := scene{t, watcher, filepath.Join(t.TempDir(), "root")}
	t.Cleanup(watcher.Close)
	s.write("a/b/one.md")
	s.Cover(Scope{Trees: []string{s.dir}, Enters: func(dir string) bool { return filepath.Base(dir) != "skipped" }})
	s.Flush()
	return s
}

func (s scene) abs(path string) string { return filepath.Join(s.dir, path) }

func (s scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s scene) write(path string) {
	s.Helper()
	earlier, _ := os.ReadFile(s.abs(path))
	s.must(os.MkdirAll(filepath.Dir(s.abs(path)), 0o777))
	s.must(os.WriteFile(s.abs(path), append(earlier, 'x'), 0o666))
}

func (s scene) wantSeen(path string) {
	s.Helper()
	batch := s.Flush()
	covers := func(seen string) bool { return model.Within(seen, s.abs(path)) }
	if !batch.Everything && !slices.ContainsFunc(batch.Paths, covers) {
		s.Fatalf("saw %v, want %s", batch.Paths, path)
	}
}

func inBothModes(t *testing.T, test func(scene)) {
	t.Run("events", func(t *testing.T) { test(newScene(t, Start(false))) })
	t.Run("polling", func(t *testing.T) { test(newScene(t, Start(true))) })
}

func TestEditsAreSeenInNewAndRenamedDirectories(t *testing.T) {
	inBothModes(t, func(s scene) {
		s.write("new/deep/two.md")
		s.wantSeen("new/deep/two.md")
		s.must(os.Rename(s.abs("a"), s.abs("z")))
		s.wantSeen("a/b/one.md")
		for _, path := range []string{"z/b/one.md", "new/deep/two.md"} {
			s.write(path)
			s.wantSeen(path)
		}
	})
}

func TestASaveByRenameKeepsTheWatch(t *testing.T) {
	inBothModes(t, func(s scene) {
		for range 2 {
			s.must(os.Rename(s.abs("a/b/one.md"), s.abs("a/b/one.md~")))
			s.write("a/b/one.md~")
			s.must(os.Rename(s.abs("a/b/one.md~"), s.abs("a/b/one.md")))
			s.wantSeen("a/b/one.md")
		}
	})
}

func TestATreeThatIsRemovedAndMadeAgainIsFollowed(t *testing.T) {
	inBothModes(t, func(s scene) {
		s.must(os.RemoveAll(s.dir))
		s.wantSeen("a/b/one.md")
		for range 2 {
			s.write("a/b/one.md")
			s.wantSeen("a/b/one.md")
		}
	})
}

func TestASinglePathIsSeenBeforeItsDirectoryExists(t *testing.T) {
	inBothModes(t, func(s scene) {
		s.Also([]string{s.abs("../config/deep/projects.yaml")})
		for range 2 {
			s.write("../config/deep/projects.yaml")
			s.wantSeen("../config/deep/projects.yaml")
		}
	})
}

func TestSkippedDirectoriesStayQuiet(t *testing.T) {
	inBothModes(t, func(s scene) {
		s.write("skipped/file")
		s.Flush()
		s.write("skipped/file")
		if batch := s.Flush(); len(batch.Paths) > 0 {
			s.Errorf("saw %v, want nothing", batch.Paths)
		}
	})
}

func TestReadyFollowsAnEdit(t *testing.T) {
	inBothModes(t, func(s scene) {
		s.write("a/b/one.md")
		for s.Take().Empty() {
			select {
			case <-s.Ready():
			case <-time.After(time.Minute):
				s.Fatal("no signal")
			}
		}
	})
}

func TestAnExhaustedWatchLimitFallsBackToPollingAndNamesIt(t *testing.T) {
	s := newScene(t, start(false, func(watcher *Watcher) (backend, error) {
		limited, err := systemOf("linux").newEvents(watcher)
		limited.(*events).add = func(string) error { return syscall.ENOSPC }
		return limited, err
	}))
	if mode := s.Mode(); !mode.Polling || !strings.Contains(mode.Reason, "max_user_watches") {
		t.Fatalf("mode is %+v, want polling with the limit named", mode)
	}
	s.write("a/b/one.md")
	s.wantSeen("a/b/one.md")
}

func TestAnOverflowAsksForEverythingAndKeepsWatching(t *testing.T) {
	s := newScene(t, Start(false))
	s.must(s.backend.(*events).startOver())
	if !s.Flush().Everything {
		t.Fatal("the batch does not ask for everything")
	}
	s.write("a/b/one.md")
	s.wantSeen("a/b/one.md")
}
