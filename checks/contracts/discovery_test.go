package contracts_test

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestTheWatchFollowsAnIgnoredFileIntoTheIndexAndOut(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(".gitignore = gen/\n", "gen/a.go = // "+marker+"x")
	b.Commit()
	live := b.Watch(false)
	for _, step := range []struct{ verb, flag, want string }{{"add", "--force", "I-23 a.go:1"}, {"rm", "--cached", ""}} {
		b.Git(step.verb, step.flag, "gen/a.go")
		if got := sandbox.Brief(live.Sync().Findings()); got != step.want {
			t.Errorf("after git %s, found %q, want %q", step.verb, got, step.want)
		}
	}
}
