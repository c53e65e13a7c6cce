package git_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func failure[T any](_ T, err error) error { return err }

func TestAShallowCloneIsNamedAsTheCause(t *testing.T) {
	b := sandbox.New(t, "")
	root, head := b.Commit(), b.Commit()
	b.Git("clone", "--quiet", "--depth=1", "file://"+b.Dir, "../shallow")
	clone := b.Abs("../shallow")
	for name, err := range map[string]error{
		"ResolveCommit": failure(git.ResolveCommit(clone, root)),
		"FirstParent":   failure(git.FirstParent(clone, head)),
		"MergeBase":     failure(git.MergeBase(clone, "HEAD~", head)),
		"LastMerge":     failure(git.LastMerge(clone)),
		"Changed":       failure(git.Changed(clone, root)),
	} {
		if !errors.Is(err, git.ErrShallow) {
			t.Errorf("%s: got %v, want the shallow clone named", name, err)
		}
	}
	for commit, want := range map[string]string{head: root, root: ""} {
		if got, err := git.FirstParent(b.Dir, commit); got != want || err != nil {
			t.Errorf("in a whole clone the parent of %s is %q, %v, want %q", commit, got, err, want)
		}
	}
}

func TestARefusedRepositoryIsNamedAsTheCause(t *testing.T) {
	b := sandbox.New(t, "")
	head := b.Commit()
	b.Must(git.Refusal(b.Dir))
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	b.Git("config", "user.email", "own@example.com")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	for name, err := range map[string]error{
		"ResolveCommit": failure(git.ResolveCommit(b.Dir, "HEAD")),
		"Changed":       failure(git.Changed(b.Dir, head)),
		"Dirty":         failure(git.Dirty(b.Dir)),
		"Tracked":       failure(git.Tracked(b.Dir)),
		"UserRefusal":   git.UserRefusal(b.Dir),
	} {
		if !errors.Is(err, git.ErrRefused) || !strings.Contains(err.Error(), "safe.directory") {
			t.Errorf("%s: got %v, want safe.directory named", name, err)
		}
	}
}

func TestAHooksIndexServesOnlyItsOwnRepository(t *testing.T) {
	b, other := sandbox.New(t, "-- a --\n"), sandbox.New(t, "-- other --\n")
	b.Commit()
	other.Commit()
	b.Write("b", "")
	t.Chdir(b.Dir)
	for _, index := range []string{".git/next-index", b.Abs("../elsewhere")} {
		t.Setenv("GIT_INDEX_FILE", index)
		b.Git("add", "b")
		for dir, want := range map[string][]string{b.Dir: {"b"}, other.Dir: {"other"}} {
			if got, err := git.Tracked(dir); !slices.Equal(got, want) {
				t.Errorf("with %s, %s tracks %v, %v, want %v", index, dir, got, err, want)
			}
		}
	}
}
