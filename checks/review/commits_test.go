package review_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"brainwatch/checks/review"
	"brainwatch/model/git"
)

func wantOnlyAbsentCommits(l *loop, cause string) {
	l.Helper()
	found := l.Open().State().Findings()
	if len(found) != 1 || found[0].Code != "R-22" || !strings.Contains(found[0].Message, cause) {
		l.Fatalf("found %+v, want one R-22 that says %q", found, cause)
	}
}

func TestARefusedRepositoryGivesItsCauseAndNoStatus(t *testing.T) {
	l := newLoop(t, review.Start{})
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	wantOnlyAbsentCommits(l, "safe.directory")
	if _, err := review.StatusOf(l.Open().ReviewView(), "u"); !errors.Is(err, git.ErrRefused) {
		t.Errorf("the status fails with %v, want the refusal", err)
	}
}

func TestTheEdgeOfAShallowCloneIsNoBrokenChain(t *testing.T) {
	l := newLoop(t, review.Start{})
	base := l.Git("rev-parse", "HEAD")
	l.write()
	l.fill("implement")
	l.Write(".git/shallow", l.Git("rev-parse", "HEAD")+"\n")
	if found := l.Open().State().Findings(); len(found) > 0 {
		t.Errorf("found %+v, want nothing", found)
	}
	l.Edit("rm .git/objects/" + base[:2] + "/" + base[2:])
	wantOnlyAbsentCommits(l, "shallow")
}
