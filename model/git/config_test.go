package git_test

import (
	"errors"
	"os"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func TestTheMainWorktreeMayHaveAPathThatGitQuotes(t *testing.T) {
	b := sandbox.New(t, "")
	b.Write("c# notes/a.md", "a")
	b.Commit()
	b.Git("worktree", "add", "--quiet", "linked")
	b.Git("config", "core.worktree", "../c# notes")
	repo, _ := git.Find(b.Abs("linked"))
	if got, want := repo.MainTop(), b.Abs("c# notes"); got != want {
		t.Errorf("the main worktree is %s, want %s", got, want)
	}
}

func TestAnIncludedUserIsNotPassedOverInSilence(t *testing.T) {
	b := sandbox.New(t, "")
	b.Commit()
	b.Write(".git/identity", "[user]\nemail = own@example.com\n")
	b.Git("config", "include.path", "identity")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	if err := git.UserRefusal(b.Dir); !errors.Is(err, git.ErrRefused) {
		t.Errorf("got %v, want git's refusal", err)
	}
}
