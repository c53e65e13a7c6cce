package git_test

import (
	"os"
	"slices"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func TestTrackedSeesAnIndexThatKeptItsTimeAndSize(t *testing.T) {
	b := sandbox.New(t, "-- a --\n")
	index := b.Abs(".git/index")
	b.Git("init", "-q")
	versions := map[string][]byte{}
	for _, name := range []string{"a", "b"} {
		b.Edit("rm .git/index", name+" = text")
		b.Git("add", name)
		data, err := os.ReadFile(index)
		b.Must(err)
		versions[name] = data
	}
	for name, data := range versions {
		b.Must(os.WriteFile(index, data, 0o600))
		b.Must(os.Chtimes(index, sandbox.Epoch, sandbox.Epoch))
		if got, err := git.Tracked(b.Dir); !slices.Equal(got, []string{name}) {
			t.Errorf("tracks %v, %v, want %s", got, err, name)
		}
	}
}

func TestRoughObjectCountReadsThePacks(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- a --\n")
	b.Git("init", "-q")
	b.Write(".git/objects/pack/large.idx", "")
	b.Must(os.Truncate(b.Abs(".git/objects/pack/large.idx"), 28_000))
	b.Write(".git/objects/17/loose", "")
	repo, _ := git.Find(b.Dir)
	if got := repo.RoughObjectCount(); got != 1256 {
		t.Errorf("counted %d, want 1000 packed and 256 loose", got)
	}
}
