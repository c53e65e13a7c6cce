//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"brainwatch/internal/sandbox"
	"brainwatch/model/git"
)

// withThread is a repository whose one commit holds a sound brain.
func withThread(t *testing.T) *sandbox.Box {
	b := sandbox.New(t, "")
	b.Commit()
	shell(b, 0, "brainwatch init && brainwatch new thread Keys && git add . && git commit -m brain")
	return b
}

const keysThread = "project-brain/threads/keys/thread.md"

func TestGitsHookJudgesTheCommitAndNotTheWorkingTree(t *testing.T) {
	t.Parallel()
	b := withThread(t)
	shell(b, 0, "brainwatch setup git")

	b.Write("project-brain/threads/scratch/thread.md", "---\nid: [\n")
	b.Write("notes.txt", "unrelated\n")
	shell(b, 1, "brainwatch --once")
	shell(b, 0, "git add notes.txt && git commit -m unrelated && rm -r project-brain/threads/scratch")

	b.Write("project-brain/design.md", "# Design\n")
	shell(b, 0, "brainwatch set keys soft_links=/design.md && brainwatch --once")
	for _, commit := range []string{"git commit -am link", "git add -u && git commit -m link"} {
		if said := shell(b, 1, commit); !strings.Contains(said, "design.md") {
			t.Errorf("%s does not name the untracked file: %s", commit, said)
		}
	}
	shell(b, 0, "git add project-brain/design.md && git commit -m link")
}

func readYAML[T any](t *testing.T, path string) (value T) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = yaml.Unmarshal(data, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

func TestPreCommitsSecondHookIsTheStagedCheck(t *testing.T) {
	hooks := readYAML[[]struct{ ID, Entry string }](t, "../../.pre-commit-hooks.yaml")
	if len(hooks) != 2 || hooks[1].ID != "brainwatch-staged" || hooks[1].Entry != git.StagedCheck {
		t.Errorf("got %v, want brainwatch-staged to run %s", hooks, git.StagedCheck)
	}
}

func TestTheActionAnnotatesAndSummarisesAChange(t *testing.T) {
	t.Parallel()
	type step struct{ Run string }
	steps := readYAML[struct{ Runs struct{ Steps []step } }](t, "../../action.yml").Runs.Steps
	for _, step := range steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("an expression becomes shell code in:\n%s", step.Run)
		}
	}
	b, temp := withThread(t), t.TempDir()
	built, err := exec.LookPath("brainwatch")
	b.Must(err)
	b.Must(os.Symlink(filepath.Dir(built), filepath.Join(temp, "brainwatch-bin")))
	b.Git("update-ref", "refs/remotes/origin/base", "HEAD")
	judge := func(status int, inputs string) string {
		const script = ` DIRECTORY=. RUNNER_TEMP="$1" GITHUB_PATH="$1/path" GITHUB_STEP_SUMMARY="$1/summary"` +
			` bash -eo pipefail -c "$2"`
		return shell(b, status, inputs+script, temp, steps[len(steps)-1].Run)
	}

	b.Edit(keysThread + " | # Keys | # Locks")
	b.Commit()
	said := judge(1, "GITHUB_BASE_REF=base")
	summary, _ := os.ReadFile(filepath.Join(temp, "summary"))
	if !strings.Contains(said, "::error file="+keysThread) || !strings.Contains(string(summary), "Locks") {
		t.Errorf("the finding must be in the log and the summary:\n%s\n%s", said, summary)
	}
	judge(0, "SINCE=HEAD FAIL_ON=weakened")
	judge(2, "SINCE=absent")
	judge(1, "")
}
