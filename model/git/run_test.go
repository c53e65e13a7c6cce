//go:build unix

package git_test

import (
	"os"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

func TestARepositorysConfigurationRunsNothing(t *testing.T) {
	b := sandbox.New(t, "-- a.txt --\na\n-- .gitattributes --\n* filter=x diff=x\n")
	b.Commit()
	for _, key := range []string{"core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.external"} {
		b.Git("config", key, "touch "+b.Abs("ran")+"; cat")
	}
	b.Write("a.txt", "b\n")
	changed, err := git.Changed(b.Dir, "")
	_, _ = git.Run(b.Dir, "status")
	if _, absent := os.Stat(b.Abs("ran")); err != nil || len(changed) != 1 || absent == nil {
		t.Errorf("changed: %v, %v; the marker: %v; want one file and no marker", changed, err, absent)
	}
}
