package task_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const currentRecord = ".ai/local/state/current.yaml"

const scopedFiles = `
-- .ai/manifest.yaml --
schema: ai-repository/v1
sections:
  policy: repo/policy.yaml
  profiles: repo/profiles
-- .ai/.gitignore --
/local/
-- .ai/repo/policy.yaml --
version: 1
profiles:
  default: routine
projections:
  - {provider: agents, target: AGENTS.md}
-- .ai/repo/profiles/routine.yaml --
name: routine
capability: standard
checkpoint_interval: 10m
-- .gitignore --
*.log
-- src/cart/cart.go --
package cart
-- src/cartel/price.go --
package cartel
`

// A scopedBox is a layer in which a task can start.
type scopedBox struct{ *sandbox.Box }

func newScopedBox(t *testing.T) scopedBox {
	t.Helper()
	b := scopedBox{sandbox.New(t, scopedFiles)}
	b.Commit()
	return b
}

func (b scopedBox) open() *workspace.Workspace {
	options := b.Options()
	options.Sources = []string{layer.Name}
	w, err := workspace.Open(options)
	b.Must(err)
	return w
}

func (b scopedBox) try(start task.Start) (workspace.Plan, error) {
	return b.open().Apply(workspace.Act(layer.Name, b.Dir, start.Action(), nil))
}

func (b scopedBox) start(scope ...string) workspace.Plan {
	b.Helper()
	plan, err := b.try(task.Start{Title: "Round totals", Scope: scope})
	b.Must(err)
	return plan
}

func (b scopedBox) check(all bool) workspace.TaskReport {
	state := b.open().State()
	current, err := task.Load(state.Views(layer.Name)[0])
	b.Must(err)
	report, err := state.CheckTask(current, all)
	b.Must(err)
	return report
}

func (b scopedBox) wantFindings(want string) {
	b.Helper()
	if got := sandbox.Brief(b.check(false).Selected); got != want {
		b.Fatalf("task check finds %q, want %q", got, want)
	}
}

func isRefusal(err error) bool {
	_, refused := errors.AsType[*checks.Refusal](err)
	return refused
}

func TestAStartedTaskIsReadBackAsItWasGiven(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	const title = `Say "<total>": C:\new # ünd`
	_, err := b.try(task.Start{Title: title, Owner: "null", Scope: []string{"./src//cart/", "12", "src/cart"}})
	b.Must(err)
	b.WantText(currentRecord, `task: "Say \"<total>\": C:\\new # ünd"`, "scope:\n  - src/cart\n", "!requires",
		"branch: main\nhead: "+strings.TrimSpace(b.Git("rev-parse", "HEAD"))+"\nworking_tree: clean\n")
	b.WantText(".ai/local/state/ledger.jsonl", `"event":"task.started"`, `"scope":"src/cart 12"`)
	got := b.check(false).Task
	if got.Title != title || got.Owner != "null" || !slices.Equal(got.Scope, []string{"src/cart", "12"}) {
		t.Errorf("the task is %+v", got)
	}
}

func TestStartRejectsBadWords(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	before := b.Files()
	src := []string{"src"}
	for cause, start := range map[string]task.Start{
		"needs a title":     {Title: " ", Scope: src},
		"the title":         {Title: "a\noutcome: completed", Scope: src},
		"the owner":         {Title: "a", Owner: "\x1b[2J", Scope: src},
		"--scope is needed": {Title: "a"},
		"is empty":          {Title: "a", Scope: []string{"src", ""}},
		"white space":       {Title: "a", Scope: []string{"my docs"}},
		"absolute":          {Title: "a", Scope: []string{"/etc"}},
		"holds ..":          {Title: "a", Scope: []string{"src/../docs"}},
		"whole workspace":   {Title: "a", Scope: []string{".//"}},
		`"routin", not`:     {Title: "a", Scope: src, Profile: "routin"},
		`"test", not`:       {Title: "a", Scope: src, Requires: []string{"test"}},
	} {
		if _, err := b.try(start); err == nil || isRefusal(err) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gives %v, want an error with %q", start, err, cause)
		}
	}
	b.WantFiles(before)
}

func TestOnlyATaskThatHasEndedIsArchived(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src")
	archive := ".ai/local/state/archive/" + b.check(false).Task.ID
	next := task.Start{Title: "Next", Scope: []string{"docs"}}
	for _, outcome := range []string{"active", "running"} {
		b.Edit(currentRecord + " | outcome: active | outcome: " + outcome)
		if _, err := b.try(next); !isRefusal(err) {
			t.Fatalf("while the task is %s, start gives %v, want a refusal", outcome, err)
		}
	}
	b.Edit(currentRecord+" | running | failed", currentRecord+" | routine | gone", archive+".yaml = kept")
	ended := b.Read(currentRecord)
	_, err := b.try(next)
	b.Must(err)
	b.WantText(archive+".yaml", "kept")
	b.WantText(archive+".2.yaml", ended)
	b.wantFindings("")
}

func TestTaskFindings(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src/cart")
	record := b.Read(currentRecord)
	for _, c := range [][3]string{
		{"task: \"Round totals\"", "<<<<<<< HEAD\na: b\n=======\na: c\n>>>>>>> other", "L-27 current.yaml:2"},
		{"outcome: active", "outcome: running", "L-27 current.yaml:9"},
		{"profile: routine", "profile: gone", "L-27 current.yaml:3"},
		{"id: t-", "id: ../t-", "L-27 current.yaml:1"},
		{"\n  - src/cart", " []", "L-27 current.yaml:5"},
		{"started_at:", "requires: [luck]\nstarted_at:", "L-27 current.yaml:7"},
		{"branch: main", "branch: other", "L-28 current.yaml:12"},
		{"\nhead: ", "\nhead: --output=", "L-28 current.yaml:13"},
		{"\nhead: ", "\nhead: 0000", "L-28 current.yaml:13"},
		{"checkpoint_at: 2026", "checkpoint_at: soon", "L-30 current.yaml:8"},
		{"checkpoint_at: 2026-06-01T12:00", "checkpoint_at: 2026-06-01T11:50", ""},
		{"checkpoint_at: 2026-06-01T12:00", "checkpoint_at: 2026-06-01T11:49", "L-30 current.yaml:8"},
		{"\nworktree: ", "\nworktree: /elsewhere", "L-33 current.yaml:11"},
		{"\nworktree: ", "\n# worktree: ", ""},
		{"outcome: active", "outcome: failed", "L-34 current.yaml:9"},
		{"outcome: active", "outcome: handed_over", "L-34 current.yaml:9"},
	} {
		edited := strings.Replace(record, c[0], c[1], 1)
		for _, text := range []string{edited, "\ufeff" + strings.ReplaceAll(edited, "\n", "\r\n")} {
			b.Write(currentRecord, text)
			if got := sandbox.Brief(b.check(false).Selected); got != c[2] {
				t.Errorf("with %q, task check finds %q, want %q", c[1], got, c[2])
			}
		}
	}
}

func TestACommitDoesNotHideAFileOutsideTheScope(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src/cart")
	b.Edit("mv src/cartel/price.go src/cart/price.go", "AGENTS.md = generated", ".ai/repo/note.md = a", "a.log = a")
	b.wantFindings("L-29 price.go:0")
	b.Commit()
	b.Edit("new/deep/ü b.txt = a")
	b.wantFindings("L-29 price.go:0, L-29 ü b.txt:0")
	got := b.check(false).Task
	want := []string{"new/deep/ü b.txt", "src/cart/price.go", "src/cartel/price.go"}
	if got.State != "advanced" || !slices.Equal(got.Touched, want) {
		t.Errorf("the task is %+v, want it advanced with %q", got, want)
	}
	if found := sandbox.Brief(b.open().State().Findings()); strings.Contains(found, "L-29") {
		t.Errorf("the report on the files has %s", found)
	}
}

func TestATaskCanStartBeforeTheFirstCommit(t *testing.T) {
	t.Parallel()
	b := scopedBox{sandbox.New(t, scopedFiles)}
	b.Git("init", "--quiet", "--initial-branch=main")
	b.start("src")
	b.WantText(currentRecord, "branch: main\nhead: NONE\nworking_tree: dirty\n")
	b.Commit()
	b.wantFindings("L-29 .gitignore:0")
}

func TestSettingsThatDoNotParseAreReportedAndStopAStart(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src")
	b.Pass(time.Hour)
	b.Edit(".ai/repo/profiles/routine.yaml = <<<<<<< HEAD\na: b\n=======\na: c\n>>>>>>> other\n")
	b.wantFindings("L-01 routine.yaml:1")
	b.Edit("rm " + currentRecord)
	if _, err := b.try(task.Start{Title: "Next", Scope: []string{"src"}}); !isRefusal(err) {
		t.Errorf("start gives %v, want a refusal", err)
	}
	b.wantFindings("")
	if all := sandbox.Brief(b.check(true).Selected); !strings.Contains(all, "L-01 routine.yaml:1") {
		t.Errorf("with all, task check finds %q", all)
	}
}

func TestOnlyAnotherWorktreesOwnActiveTaskOverlaps(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	other := scopedBox{sandbox.New(t, "")}
	b.Git("worktree", "add", "--quiet", "--detach", other.Dir)
	other.start("src/cart/cart.go", "src/cartel")
	other.WantText(currentRecord, "branch: DETACHED", "repository_id: "+filepath.ToSlash(b.Abs(".git")))
	if remarks := b.start("docs", "src/cart").Remarks; len(remarks) != 1 || !strings.Contains(remarks[0], "cart.go") {
		t.Errorf("the remarks are %q, want the one overlap", remarks)
	}
	b.wantFindings("L-33 current.yaml:7")
	other.wantFindings("L-33 current.yaml:6")
	other.Edit(currentRecord + " | outcome: active | outcome: partial")
	b.wantFindings("")
	other.Write(currentRecord, b.Read(currentRecord))
	b.wantFindings("")
	other.wantFindings("L-33 current.yaml:12")
	b.Must(os.RemoveAll(other.Dir))
	b.wantFindings("")
}

func TestAnEditIsToldOnlyOfItsOwnStrays(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src/cart")
	b.Edit("src/cart/tax.go = a", "src/cartel/tax.go = a", "earlier.txt = a", "a.log = a")
	told := map[string]string{"src/cartel/tax.go": "L-29 tax.go:0", "src/cart/tax.go": "", "a.log": ""}
	for file, want := range told {
		effects, err := workspace.JudgeEdit(b.Options(), []string{b.Abs(file)})
		b.Must(err)
		if got := sandbox.Brief(effects.Findings); got != want {
			t.Errorf("an edit of %s is told %q, want %q", file, got, want)
		}
	}
}

func TestAFinishIsFoundInAnArchiveOfTheLedger(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src")
	b.Edit(currentRecord + " | outcome: active | outcome: partial")
	event := `{"ts":"2026-06-01T12:00:00Z","event":"task.finished","task_id":"` + b.check(false).Task.ID
	const archive = ".ai/local/state/ledger.20260601T120000Z.jsonl.archived"
	b.Write(archive, event+"0\"}\n")
	b.wantFindings("L-34 current.yaml:9")
	b.Write(archive, event+"\"}\n")
	b.wantFindings("")
}

func TestAHandoverDivergesWhenItsCommitIsRewritten(t *testing.T) {
	t.Parallel()
	b := newScopedBox(t)
	b.start("src")
	_, identity, _ := strings.Cut(b.Read(currentRecord), "outcome: active\n")
	keys := "schema_version: 1\ncreated_at: 2026-06-01T12:00:00Z\ntask_id: " + b.check(false).Task.ID + "\n" + identity
	b.Write(".ai/local/state/handovers/first.md", "---\n"+keys+"---\n\n# Objective\nRound.\n")
	b.Edit(currentRecord + " | outcome: active | outcome: handed_over")
	b.wantFindings("")
	b.Git("commit", "--quiet", "--amend", "--message=Reworded")
	b.wantFindings("L-34 first.md:8")
	if remarks := b.start("src").Remarks; len(remarks) != 1 || !strings.Contains(remarks[0], "(diverged)") {
		t.Errorf("the remarks are %q, want the handover", remarks)
	}
}
