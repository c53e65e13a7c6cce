package history_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

const files = `
-- notes.md --
The first line names nothing at all.
The solver is in src/solver.go, as ever.
The last line names nothing either.
-- src/solver.go --
package solver
-- src/deep/tides.go --
package tides
-- lib/[id].go --
package id
-- lib/i.go --
package i
`

// viewOf sees the box from a root in it, with no documents.
func viewOf(b *sandbox.Box, workspace, root string, remembered *sync.Map) checks.View {
	format := model.Format{Wants: func(string, model.Entry) (skip model.Want) { return skip }}
	snapshot := model.Load(model.Origin{Dir: b.Abs(root), Format: format, Disk: model.RealDisk{}}, nil, nil)
	site := checks.Site{Workspace: b.Abs(workspace), Commits: remembered}
	return checks.RunOnce(&checks.Source{}, site, snapshot, sandbox.Epoch).View()
}

func view(b *sandbox.Box) checks.View { return viewOf(b, ".", ".", new(sync.Map)) }

func committed(t *testing.T) (*sandbox.Box, string) {
	t.Parallel()
	b := sandbox.New(t, files)
	return b, b.Commit()
}

// play makes edits, among which "commit" and "stage" tell git.
func play(b *sandbox.Box, steps ...string) (lastCommit string) {
	for _, step := range steps {
		switch step {
		case "commit":
			lastCommit = b.Commit()
		case "stage":
			b.Git("add", "-A")
		default:
			b.Edit(step)
		}
	}
	return lastCommit
}

func TestRemovalsNameTheCommitThatTookAPathAway(t *testing.T) {
	b, _ := committed(t)
	first := play(b, "rm src/solver.go", "rm lib/i.go", "commit")
	second := play(b, "rm src/deep/tides.go", "commit", "rm notes.md")
	b.Git("config", "log.follow", "true")
	want := map[string]history.Removal{
		"src/solver.go": {Fate: history.Deleted, Commit: first},
		"src":           {Fate: history.Deleted, Commit: second},
		"notes.md":      {Fate: history.Deleted},
		"src/sol":       {Fate: history.NeverDeleted},
		"lib/[i].go":    {Fate: history.NeverDeleted},
		"../outside":    {},
	}
	if got := history.Removals(view(b), slices.Collect(maps.Keys(want))); !maps.Equal(got, want) {
		t.Errorf("together: got %v, want %v", got, want)
	}
	for path, removal := range want {
		if got := removalOf(view(b), path); got != removal {
			t.Errorf("%s alone: got %v, want %v", path, got, removal)
		}
	}
}

func TestRemovalsLookIntoMergesAndTheirBranches(t *testing.T) {
	b, _ := committed(t)
	b.Git("checkout", "-qb", "side")
	onBranch := play(b, "draft.md = Soon gone.", "commit", "mv draft.md final.md", "commit")
	b.Git("checkout", "-q", "-")
	play(b, "other.md = Meanwhile.", "commit")
	b.Git("merge", "--no-commit", "side")
	inMerge := play(b, "mv lib/i.go lib/j.go", "commit")
	for path, want := range map[string]string{"draft.md": onBranch, "lib/i.go": inMerge} {
		if got := removalOf(view(b), path).Commit; got != want {
			t.Errorf("%s was removed in %q, want %s", path, got, want)
		}
	}
	if got := history.MovedTo(view(b), "lib/i.go"); got != "lib/j.go" {
		t.Errorf("the merge moved it to %q, want lib/j.go", got)
	}
}

func TestMovedToFollowsRenamesAndNeverGuesses(t *testing.T) {
	const solver, away = "src/solver.go", "mv src/solver.go a.go"
	for name, c := range map[string]struct {
		lost, want string
		steps      []string
	}{
		"twice":            {solver, "b.go", []string{away, "commit", "mv a.go b.go", "commit"}},
		"staged":           {solver, "a.go", []string{away, "stage"}},
		"unstaged":         {solver, "a.go", []string{away}},
		"in all three":     {solver, "c.go", []string{away, "commit", "mv a.go b.go", "stage", "mv b.go c.go"}},
		"two copies":       {solver, "", []string{away, "b.go = package solver\n"}},
		"then deleted":     {solver, "", []string{away, "commit", "rm a.go", "commit"}},
		"back and deleted": {solver, "", []string{away, "commit", "mv a.go " + solver, "stage", "rm " + solver}},
		"a namesake":       {solver, "", []string{"rm " + solver, "lib/solver.go = other", "commit"}},
		"a directory":      {"src", "pkg", []string{"mv src pkg", "commit"}},
		"one unstaged":     {"src", "pkg", []string{"mv src pkg"}},
		"one in part":      {"src", "", []string{"mv src pkg", "rm pkg/solver.go", "commit"}},
		"one split":        {"src", "", []string{"mv src/deep lib/deep", "mv src pkg", "commit"}},
		"one merged":       {"src/deep", "", []string{"mv src/deep/tides.go lib/tides.go", "commit"}},
	} {
		t.Run(name, func(t *testing.T) {
			b, _ := committed(t)
			play(b, c.steps...)
			if got := history.MovedTo(view(b), c.lost); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestARootAndAWorkspaceMayLieBelowTheTop(t *testing.T) {
	b, first := committed(t)
	play(b, "mv src/solver.go src/waves.go", "commit", "src/deep/old.go = package old", "commit")
	play(b, "mv src/deep/old.go old.go", "commit", "mv src/waves.go src/surf.go")
	below := viewOf(b, "src", "src/deep", nil)
	if got := history.MovedTo(below, "../solver.go"); got != "../surf.go" {
		t.Errorf("it moved to %q, want ../surf.go", got)
	}
	if got := history.MovedTo(below, "old.go"); got != "" {
		t.Errorf("it moved to %q, which is outside the workspace", got)
	}
	if got := history.LastChanged(below, "tides.go", []int{1})[1]; got != first {
		t.Errorf("the line is from %q, want %s", got, first)
	}
}

func TestLastChangedSeesThroughSpacesMovesAndUnsavedLines(t *testing.T) {
	b, first := committed(t)
	second := play(b, "notes.md | first line | opening line", "commit")
	lines := strings.Split(b.Read("notes.md"), "\n")
	b.Write("notes.md", lines[0]+"\n"+lines[2]+"\n  "+lines[1]+"\n")
	head := b.Commit()
	b.Git("config", "blame.ignoreRevsFile", "absent")
	b.Git("mv", "notes.md", "moved.md")
	b.Write("moved.md", "\uFEFF"+strings.Join([]string{lines[0], "New.", lines[2], lines[1], lines[1]}, "\r\n"))
	want := map[int]string{1: second, 2: head, 3: first, 4: first, 5: head}
	if got := history.LastChanged(view(b), "moved.md", []int{1, 2, 3, 4, 5, 9}); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestExistedKnowsFilesAndDirectories(t *testing.T) {
	b, first := committed(t)
	second := play(b, "rm src/solver.go", "commit")
	want := map[history.Version]bool{{first, "src/solver.go"}: true, {second, "src"}: true}
	asked := []history.Version{{second, "src/solver.go"}, {first, "a\nb"}, {first, "no blob"}, {"", "notes.md"}}
	if got := history.Existed(view(b), slices.AppendSeq(asked, maps.Keys(want))); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWithoutHistoryNothingIsKnown(t *testing.T) {
	b := sandbox.New(t, files)
	wantUnknown := func(when string, view checks.View) {
		removal, moved := removalOf(view, "lib/i.go"), history.MovedTo(view, "lib/i.go")
		if removal.Fate != history.Unknown || moved != "" {
			t.Errorf("%s: got %v and %q, want nothing", when, removal, moved)
		}
	}
	wantUnknown("outside a repository", view(b))
	if got := history.LastChanged(view(b), "notes.md", []int{1}); len(got) > 0 {
		t.Errorf("outside a repository the line is from %v", got)
	}
	head := play(b, "commit", "mv lib/i.go lib/j.go", "commit")
	b.Write(".git/shallow", head+"\n")
	remembered := new(sync.Map)
	wantUnknown("in a shallow clone", viewOf(b, ".", ".", remembered))
	b.Must(os.Remove(b.Abs(".git/shallow")))
	if got := history.MovedTo(viewOf(b, ".", ".", remembered), "lib/i.go"); got != "lib/j.go" {
		t.Errorf("once deepened it moved to %q, want lib/j.go", got)
	}
	t.Setenv("PATH", "")
	wantUnknown("without git", view(b))
}

func TestOutOfReach(t *testing.T) {
	b, _ := committed(t)
	play(b, ".gitignore = dist/\n*.log", "src/.gitignore = made.go", "nested/.git = gitdir: elsewhere")
	b.Write(".gitmodules", "[submodule \"x\"]\r\n\tpath = third/x\r\n")
	for path, want := range map[string]bool{
		"dist": true, "dist/a.js": true, "a/b.log": true, "src/made.go": true, "../up.md": true,
		"third/x/a.md": true, "nested/a.md": true, "made.go": false, "third/xy": false, ".": false,
	} {
		if got := history.OutOfReach(view(b), path); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestDeadLinksAndTheirFixes(t *testing.T) {
	b, _ := committed(t)
	b.Write("docs/a.md", strings.Join([]string{
		"[a](../src/solver.go#L1) and [b](/src/solver.go?raw)",
		"![c](gone%20away.png) [d](../notes.html)",
		"[fine](a.html) [route](/members) [top](#top) [site](https://example.com/x) [up](../../x.md) [dir](../lib/)",
		"[c](x.invariants.md) [log](x.log) <img src=\"x.png\"> `[code](x.md)`",
		"",
		"[e]: ./old.md",
	}, "\n"))
	play(b, ".gitignore = *.log", "commit", "mv src/solver.go src/waves.go", "mv notes.md docs/notes.md", "commit")
	var got []string
	for _, link := range history.DeadLinks(view(b), "docs/a.md") {
		found := fmt.Sprint(link.Line, " ", link.Path)
		if fix := link.Remedy(view(b)).Fix; fix != nil {
			found += ": " + fix.Title
		}
		got = append(got, found)
	}
	want := []string{
		`1 src/solver.go: change the link "../src/solver.go#L1" to "../src/waves.go#L1"`,
		"2 docs/gone away.png",
		`2 notes.html: change the link "../notes.html" to "notes.html"`,
		"6 docs/old.md",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func removalOf(view checks.View, path string) history.Removal {
	return history.Removals(view, []string{path})[path]
}
