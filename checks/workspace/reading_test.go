package workspace_test

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// orphan is an annotation that names no record. It is spelled in two parts so that this file holds none.
const orphan = "// invariant" + ": Nothing is called this (project.invariants.md)\n"

func annotatedFiles(b *sandbox.Box, count int) {
	for i := range count {
		b.Write(fmt.Sprintf("gen/d%d/a.go", i), orphan)
	}
}

func inBothModes(t *testing.T, test func(t *testing.T, poll bool)) {
	t.Run("events", func(t *testing.T) { test(t, false) })
	t.Run("polling", func(t *testing.T) { test(t, true) })
}

func reportOn(state *workspace.State, path string) (workspace.Report, error) {
	return state.Report(workspace.Selection{Scope: brain.Scope{Path: path}})
}

func TestAPathThatNoSourceReadDoesNotPass(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Commit()
	b.Git("worktree", "add", "--quiet", "trees/one")
	b.Edit(".gitignore = build/\n", "build/a.go = "+orphan, "node_modules/a.go = "+orphan, "src/a.go = package a")
	state := b.Open().State()
	for path, want := range map[string]string{
		"trees/one":                              "trees/one is a repository or worktree of its own",
		"trees/one/project-brain/CONVENTIONS.md": "trees/one is a repository or worktree of its own",
		"build/a.go":                             "build/a.go was not read",
		"node_modules":                           "node_modules was not read",
		"src/b.go":                               "does not exist in " + b.Dir + ", nor in the brain",
		"..":                                     "outside the workspace",
	} {
		if _, err := reportOn(state, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	for _, path := range []string{".", "src", "src/a.go", "threads", "project-brain/CONVENTIONS.md", b.Dir} {
		if _, err := reportOn(state, path); err != nil {
			t.Errorf("%s: got %v, want a report", path, err)
		}
	}
	if _, err := reportOn(state.Only(brain.Name), "src/a.go"); err == nil {
		t.Error("the brain alone passed a file that it never reads")
	}
}

func TestATrackedSourceIsReadWhateverIsIgnored(t *testing.T) {
	t.Parallel()
	inBothModes(t, func(t *testing.T, poll bool) {
		b := sandbox.Demo(t)
		b.Commit()
		b.Write(".gitignore", "vault/\n")
		live := b.Watch(poll)
		for _, step := range []struct {
			git    string
			vaults int
		}{{"status", 1}, {"rm -r --quiet --cached vault", 0}, {"add --force vault", 1}} {
			b.Git(strings.Fields(step.git)...)
			if got := len(live.Sync().Views("vault")); got != step.vaults {
				t.Errorf("after git %s there are %d vaults, want %d", step.git, got, step.vaults)
			}
			b.WantAsCold(live)
		}
	})
}

func TestAnUntrackedSourceBesideATrackedFileStaysIgnored(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Write("build/keep", "")
	b.Commit()
	b.Edit(".gitignore = build\n", "mv vault build/vault")
	if got := len(b.Open().State().Views("vault")); got != 0 {
		t.Errorf("there are %d vaults, want none", got)
	}
}

func TestASourceInANestedRepositoryIsSaid(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Commit()
	live := b.Watch(false)
	b.Edit("mv vault notes/vault", "library/a.go = package a")
	b.Git("init", "--quiet", "notes")
	b.Git("init", "--quiet", "library")
	for _, state := range []*workspace.State{live.Sync(), b.Open().State()} {
		if got := state.Omissions(); len(got) != 1 || got[0].Source != "vault" || got[0].Path != b.Abs("notes/vault") {
			t.Errorf("the omissions are %+v, want the vault alone", got)
		}
		if got := state.Only(brain.Name).Omissions(); len(got) != 0 {
			t.Errorf("the brain's omissions are %+v, want none", got)
		}
	}
	b.Edit("rm notes")
	if got := live.Sync().Omissions(); len(got) != 0 {
		t.Errorf("once it is gone, the omissions are %+v", got)
	}
}

func TestAnEditBetweenAReadAndItsWatchIsNotLost(t *testing.T) {
	t.Parallel()
	inBothModes(t, func(t *testing.T, poll bool) {
		b := sandbox.Demo(t)
		b.Edit(".gitignore = gen/\n", "gen/deep/a.go = package a")
		b.Commit()
		// Looking for the vault asks the environment, after the roots are read and before the watches move.
		var armed atomic.Bool
		options := b.Options()
		options.Getenv = func(name string) string {
			if name == "IOP_VAULT_PATH" && armed.Swap(false) {
				_ = os.WriteFile(b.Abs("gen/deep/a.go"), []byte(orphan), 0o666) // the test fails without it
			}
			return b.Env[name]
		}
		live, err := workspace.Watch(options, poll)
		b.Must(err)
		defer live.Close()
		live.Sync()
		armed.Store(true)
		b.Git("add", "--force", "gen")
		live.Sync()
		b.WantText("gen/deep/a.go", orphan)
		b.WantAsCold(live)
	})
}

func TestTheLiveStateFollowsFilesOutOfTheIndexAndBack(t *testing.T) {
	t.Parallel()
	inBothModes(t, func(t *testing.T, poll bool) {
		b := sandbox.Demo(t)
		annotatedFiles(b, 400)
		b.Commit()
		live := b.Watch(poll)
		want := len(live.Settle().Findings())
		b.Write(".gitignore", b.Read(".gitignore")+"gen/*/\n")
		b.Git("add", ".gitignore")
		b.Git("rm", "-r", "--quiet", "--cached", "gen")
		if got := len(live.Sync().Findings()); got != want-400 {
			t.Errorf("out of the index there are %d findings, want %d", got, want-400)
		}
		b.Git("reset", "--quiet", "--hard")
		if got := len(live.Sync().Findings()); got != want {
			t.Errorf("after the reset there are %d findings, want %d", got, want)
		}
	})
}

func TestAWritesTemporaryFilesAreNeverRead(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	want := sandbox.Verdict(b.Open().State())
	b.Edit("src/.brainwatch-1-0.tmp = "+orphan, "src/.brainwatch-1-0.tmp.old = "+orphan)
	if got := sandbox.Verdict(b.Open().State()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
