package git_test

import (
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func TestHeadAgreesWithGit(t *testing.T) {
	b := sandbox.New(t, "-- a.txt --\na\n")
	b.Commit()
	for _, step := range []string{
		"pack-refs --all",
		"commit --allow-empty -m loose",
		"checkout --detach HEAD~",
		"checkout -b topic/one",
		"symbolic-ref refs/heads/alias refs/heads/topic/one",
		"symbolic-ref HEAD refs/heads/alias",
		"checkout --orphan unborn",
	} {
		b.Git(strings.Fields(step)...)
		repo, _ := git.Find(b.Dir)
		want, _ := git.ResolveCommit(b.Dir, "HEAD") // an unborn branch has none
		if got := repo.Head(); got != want {
			t.Errorf("after git %s, the head is %q, want %q", step, got, want)
		}
	}
}
