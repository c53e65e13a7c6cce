package workspace_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

var word = regexp.MustCompile(`[\w./-]+`)

// mutate makes one random change, with words and lines of the workspace itself, so that it often means something.
func mutate(t *rapid.T, b *sandbox.Box) {
	files := b.Files()
	paths := slices.Sorted(maps.Keys(files))
	target := rapid.SampledFrom(paths).Draw(t, "file")
	top, _, _ := strings.Cut(target, "/")
	related := slices.DeleteFunc(paths, func(at string) bool { return !strings.HasPrefix(at, top) })
	donor := rapid.SampledFrom(related).Draw(t, "donor")
	lines, donated := strings.SplitAfter(files[target], "\n"), strings.SplitAfter(files[donor], "\n")
	at, line := rapid.IntRange(0, len(lines)-1).Draw(t, "line"), rapid.SampledFrom(donated).Draw(t, "donated")
	switch rapid.IntRange(0, 11).Draw(t, "change") {
	case 0:
		b.Edit("rm " + target)
	case 1:
		_ = os.Rename(b.Abs(target), b.Abs(path.Join(path.Dir(donor), path.Base(target))))
	case 2:
		if dir := path.Dir(target); dir != "." {
			names := rapid.SampledFrom([]string{"moved", "Tree", "archive", path.Base(path.Dir(donor)) + "s"})
			_ = os.Rename(b.Abs(dir), b.Abs(path.Join(path.Dir(dir), names.Draw(t, "name"))))
		}
	case 3:
		b.Write(path.Join(path.Dir(donor), "new", path.Base(target)), files[target])
	case 4:
		b.Pass(time.Duration(rapid.IntRange(1, 40).Draw(t, "days")) * 24 * time.Hour)
	case 5:
		patterns := []string{"", ".ai/local/\n", path.Dir(donor) + "\n", "*.go\n"}
		b.Write(".gitignore", rapid.SampledFrom(patterns).Draw(t, "ignored"))
	case 6:
		b.Write(target, strings.Join(slices.Delete(lines, at, at+1), ""))
	case 7:
		id := strings.TrimSuffix(path.Base(donor), path.Ext(donor))
		link := rapid.SampledFrom([]string{"soft_links: /" + donor, "depends_on: [" + id + "]"}).Draw(t, "link")
		b.Write(target, strings.Join(slices.Insert(lines, min(2, at), link+"\n"), ""))
	case 8:
		b.Write(target, strings.Join(slices.Insert(lines, at, line), ""))
	default:
		old, given := word.FindAllString(lines[at], -1), word.FindAllString(line, -1)
		if len(old) > 0 && len(given) > 0 {
			b.Write(target, strings.Replace(files[target], old[len(old)-1], given[len(given)-1], 1))
		}
	}
}

// gitSteps change what git answers, and no file of the workspace.
var gitSteps = [][]string{
	{"add", "--all", "--force"},
	{"read-tree", "HEAD"},
	{"read-tree", "--empty"},
	{"commit", "--quiet", "--allow-empty", "--message", "more"},
}

// invariant: Incremental equals cold (project.invariants.md)
func TestIncrementalEqualsCold(t *testing.T) {
	sandbox.Property(t, 12, func(t *rapid.T) {
		b := sandbox.Demo(t)
		b.Write(".ai/local/notes.txt", "Not for git.\n")
		live := b.Watch(false)
		for range 25 {
			if rapid.IntRange(0, 4).Draw(t, "in git") == 0 {
				b.Git(rapid.SampledFrom(gitSteps).Draw(t, "git")...)
			} else {
				for range rapid.IntRange(1, 3).Draw(t, "changes") {
					mutate(t, b)
				}
			}
			b.WantAsCold(live)
		}
	})
}

func TestAWatchedWorkspaceSurvivesACheckoutStormAndALostRoot(t *testing.T) {
	t.Parallel()
	files := sandbox.Sized(5000, 200)
	b := sandbox.Demo(t)
	b.Commit()
	b.Git("checkout", "--quiet", "-b", "wide")
	for i := range files {
		b.Write(fmt.Sprintf("project-brain/tree/d%d/leaf-%d.md", i/50, i), fmt.Sprintf("---\nid: leaf-%d\n---\n", i))
	}
	b.Commit()
	watching := []*workspace.Workspace{b.Watch(false), b.Watch(true)}
	for _, upheaval := range []func(){
		func() { b.Git("checkout", "--quiet", "main") },
		func() { b.Git("checkout", "--quiet", "wide") },
		func() { b.Edit("rm project-brain") },
		func() { b.Git("checkout", "--quiet", "--force", "main") },
		func() { b.Edit("project-brain/threads/ordering/thread.md | locking | ripe") },
	} {
		upheaval()
		for _, live := range watching {
			b.WantAsCold(live)
		}
	}
}
