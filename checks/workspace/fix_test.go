package workspace_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// scribbles are what people add to a line, and what a careless fix would lose.
var scribbles = []string{
	" # keep this", ": keep #12 this", " [a, #keep]", " !keep", " [[one]], [[two]]", " (keep it)", "x",
}

// scribble damages a line of a file, and leaves some words on it.
func scribble(t *rapid.T, b *sandbox.Box) {
	files := b.Files()
	target := rapid.SampledFrom(slices.Sorted(maps.Keys(files))).Draw(t, "file")
	lines := strings.Split(files[target], "\n")
	at := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
	if lines[at] != "" && rapid.Bool().Draw(t, "typo") {
		letters := []rune(lines[at])
		cut := rapid.IntRange(len(letters)/2, len(letters)-1).Draw(t, "cut")
		lines[at] = string(slices.Delete(letters, cut, cut+1))
	}
	lines[at] += rapid.SampledFrom(scribbles).Draw(t, "scribble")
	b.Write(target, strings.Join(lines, "\n"))
}

func TestNoFixDropsAWordUnlessItsTitleSaysSo(t *testing.T) {
	sandbox.Property(t, 8, func(t *rapid.T) {
		b := sandbox.Demo(t)
		for range 6 {
			mutate(t, b)
			for range 10 {
				scribble(t, b)
			}
			b.WantWordsKept(b.Open())
		}
	})
}

func TestManyFixesInOneFileAreAllMade(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	const node = "project-brain/tree/delivery/NODE.md"
	b.Do(fixing("V-05"))
	b.Do(fixing("V-04"))
	clean := b.Read(node)
	var dead strings.Builder
	for i := range 20 {
		fmt.Fprintf(&dead, "- [Gone](./gone-%d.md)\n", i)
	}
	b.Edit(node + " | ## Leaves\n\n | ## Leaves\n\n" + dead.String())
	if plan := b.Do(fixing("V-05")); len(plan.Fixed) != 20 || b.Read(node) != clean {
		t.Errorf("%d fixes left\n%s\nwant 20, and\n%s", len(plan.Fixed), b.Read(node), clean)
	}
}

func TestAFixThatWouldAddAnErrorIsLeftOutOfTheOthers(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	const thread = "project-brain/threads/ordering/thread.md"
	b.Write(thread, regexp.MustCompile("title: .*").ReplaceAllString(b.Read(thread), "title: '"+deadLink+"'"))
	plan := b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	remarks := strings.Join(plan.Remarks, "\n")
	if len(plan.Fixed) < 2 || !strings.Contains(remarks, "V-01 in project-brain/threads/ordering") {
		t.Errorf("fixed %d, with the remarks %q; want the others fixed and V-01 named", len(plan.Fixed), plan.Remarks)
	}
}
