package kinds_test

import (
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const chores = `
-- home/chores/README.md --
# Chores
-- home/chores/sweep.md --
---
id: C-1
status: Done
room: hall
---
-- home/chores/weekly/mop.md --
---
id: C-2
status: To Do
after: [C-1, C-0]
see: [C-1, the manual]
---
-- home/chores/wax.md --
---
id: C-3
status: To Do
after: c-2
---
-- home/finished/tidy.md --
---
id: C-0
---
`

const settingsFile = ".brainwatch/config.yaml"

func TestInitInfersADeclaration(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, chores)
	plan := b.Do(workspace.DeclareKind("chore", "home/chores"))
	b.WantText(settingsFile, `version: 1
kinds:
  chore:
    files: home/chores/**/*.md
    id: id
    schema:
      required: [id, status]
    references:
      after: {to: chore}
    status:
      moves:
        To Do: [Done]
        Done: [To Do]
`)
	remarks := strings.Join(plan.Remarks, "\n")
	for _, want := range []string{"3 files", "not a reference: see", "add home/finished/**/*.md",
		"1 error, 0 warnings"} {
		if !strings.Contains(remarks, want) {
			t.Errorf("want %q in:\n%s", want, remarks)
		}
	}
	wantNothingWritten(b, workspace.DeclareKind("chore", "home/finished"), "declared already")
}

func TestInitNamesByFileWhereIDsRepeat(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, chores)
	b.Edit("home/chores/wax.md | C-3 | C-1")
	b.Do(workspace.DeclareKind("chore", "home/chores"))
	b.WantText(settingsFile, "!id: id", "!references")
}

func TestInitKeepsWhatTheConfigurationSays(t *testing.T) {
	t.Parallel()
	for _, config := range []string{
		"# ours\nversion: 1",
		"\uFEFF# ours\r\nversion: 1\r\n",
		"kinds: # ours\nversion: 1\n",
		"kinds:\n    memo: # ours\n        files: memos/*.md\nversion: 1\n",
		"kinds: {memo: {files: memos/*.md}} # ours\nversion: 1\n",
	} {
		b := sandbox.New(t, chores)
		b.Write(settingsFile, config)
		b.Do(workspace.DeclareKind("chore", "home/chores"))
		b.WantText(settingsFile, "# ours\n", "version: 1\n")
		if strings.Contains(config, "memo") {
			b.WantText(settingsFile, "files: memos/*.md")
		}
		if _, err := b.Move("C-3", "Done"); err != nil {
			t.Errorf("after %q: %v", config, err)
		}
	}
}

func TestInitRefusesWhatItCannotDeclare(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, chores)
	b.Edit("mkdir empty")
	for _, c := range []struct{ name, dir, reason string }{
		{"thread", "home/chores", "is a built-in kind"},
		{"-x", "home/chores", "cannot be the name"},
		{"chore", "..", "outside the workspace"},
		{"chore", "home/chores/wax.md", "no directory"},
		{"chore", "empty", "no .md file"},
	} {
		wantNothingWritten(b, workspace.DeclareKind(c.name, c.dir), c.reason)
	}
	b.Do(workspace.DeclareKind("chore", "home/chores"))
}
