package history_test

import (
	"slices"
	"testing"

	"brainwatch/checks/history"
)

func TestForeseeingPathsAltersNoAnswer(t *testing.T) {
	b, _ := committed(t)
	b.Git("checkout", "-qb", "side")
	onBranch := play(b, "draft.md = Soon gone.", "commit", "rm draft.md", "commit")
	b.Git("checkout", "-q", "-")
	onMain := play(b, "rm src/deep", "rm lib/i.go", "commit")
	b.Git("merge", "--no-edit", "side")
	seen := view(b)
	history.Foresee(seen, slices.Values([]string{"draft.md", "src/deep", "never.md", "lib/[i].go"}))
	if !history.WasRead(seen.Site()) {
		t.Fatal("no search was made for the foreseen paths")
	}
	for _, c := range []struct{ path, removal string }{
		{"draft.md", onBranch}, {"src/deep", onMain}, {"never.md", ""}, {"lib/[i].go", ""},
		{"lib/i.go", onMain}, {"unforeseen.md", ""},
	} {
		if got := history.NeverHeld(seen, c.path); got != (c.removal == "") {
			t.Errorf("%s: never held is %t", c.path, got)
		}
		if got := removalOf(seen, c.path).Commit; got != c.removal {
			t.Errorf("%s was removed in %q, want %q", c.path, got, c.removal)
		}
	}
}
