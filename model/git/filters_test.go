//go:build unix

package git_test

import (
	"os"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func TestAFilterInAnotherFileOfTheConfigurationDoesNotRun(t *testing.T) {
	for file, setting := range map[string][]string{
		"more":            {"include.path", "more"},
		"config.worktree": {"extensions.worktreeConfig", "true"},
	} {
		b := sandbox.New(t, "-- a.txt --\na\n-- .gitattributes --\n* filter=x\n")
		b.Commit()
		b.Git("config", setting[0], setting[1])
		b.Git("config", "--file", b.Abs(".git/"+file), "filter.x.clean", "touch "+b.Abs("ran")+"; cat")
		b.Write("a.txt", "b\n")
		changed, err := git.Changed(b.Dir, "")
		if _, absent := os.Stat(b.Abs("ran")); err != nil || len(changed) != 1 || absent == nil {
			t.Errorf("%s: changed: %v, %v; the marker: %v; want one file and no marker", file, changed, err, absent)
		}
	}
}
