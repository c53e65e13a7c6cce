package setup

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/markdown"
)

const address = "acme/brainwatch@v1"

func apply(b *sandbox.Box, job func(*workspace.State) (workspace.Job, error)) (workspace.Plan, error) {
	options := b.Options()
	options.AllowEmpty = true
	w, err := workspace.Open(options)
	b.Must(err)
	planned, err := job(w.State())
	if err != nil {
		return workspace.Plan{}, err
	}
	return w.Apply(planned)
}

func try(b *sandbox.Box, from string, names ...string) (workspace.Plan, error) {
	return apply(b, func(state *workspace.State) (workspace.Job, error) { return Job(state, names, from) })
}

// run returns the remarks.
func run(b *sandbox.Box, from string, names ...string) string {
	b.Helper()
	plan, err := try(b, from, names...)
	b.Must(err)
	return strings.Join(plan.Remarks, "\n")
}

func undo(b *sandbox.Box) {
	_, err := apply(b, func(*workspace.State) (workspace.Job, error) { return workspace.Undo(0), nil })
	b.Must(err)
}

func TestEachClientGetsItsEntriesOnce(t *testing.T) {
	const (
		server = `{"brainwatch":{"command":"brainwatch","args":["mcp"]}}`
		hooks  = `{"hooks":{"PostToolUse":[{"matcher":"Edit|Write",` +
			`"hooks":[{"type":"command","command":"brainwatchhook"}]}]}}`
	)
	for name, want := range map[string]map[string]string{
		"claude": {".mcp.json": `{"mcpServers":` + server + `}`, ".claude/settings.json": hooks},
		"codex": {
			".codex/config.toml": `[mcp_servers.brainwatch]command="brainwatch"args=["mcp"]`,
			".codex/hooks.json":  hooks,
		},
		"cursor": {
			".cursor/mcp.json": `{"mcpServers":{"brainwatch":{"type":"stdio","command":"brainwatch",` +
				`"args":["mcp","-C","${workspaceFolder}"]}}}`,
			".cursor/hooks.json": `{"version":` +
				`1,"hooks":{"postToolUse":[{"matcher":"Write","command":"brainwatchhook"}]}}`,
		},
		"gemini": {
			".gemini/settings.json": `{"mcpServers":` + server +
				`,"hooks":{"AfterTool":[{"matcher":"write_file|replace",` +
				`"hooks":[{"name":"brainwatch","type":"command","command":"brainwatchhook"}]}]}}`,
		},
		"vscode": {
			".vscode/mcp.json": `{"servers":` +
				`{"brainwatch":{"type":"stdio","command":"brainwatch","args":["mcp"]}}}`,
			".github/hooks/brainwatch.json": `{"hooks":` +
				`{"PostToolUse":[{"type":"command","command":"brainwatchhook"}]}}`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, "")
			before := b.Files()
			run(b, "", name)
			run(b, "", name)
			for path, text := range want {
				if got := strings.Join(strings.Fields(b.Read(path)), ""); got != text {
					t.Errorf("%s has %s, want %s", path, got, text)
				}
			}
			undo(b)
			b.WantFiles(before)
		})
	}
}

func TestEntriesThatPeopleWroteAreOursToo(t *testing.T) {
	b := sandbox.New(t, `
-- .mcp.json --
{"mcpServers": {"memory": {"command": "/opt/bin/brainwatch", "args": ["mcp", "--allow-writes"]}}}
-- .claude/settings.json --
{"hooks": {"PostToolUse": [{"hooks": [{"command": "\"$HOME/bin/brainwatch\" -C . hook"}]}]}}
-- .codex/config.toml --
mcp_servers."brainwatch".command = "wrapper"
-- .codex/hooks.json --
{"hooks": {"PostToolUse": [{"hooks": [{"command": "brainwatch hook"}]}]}}
`)
	before := b.Files()
	run(b, "", "claude", "codex")
	b.WantFiles(before)
}

func TestTOMLKeepsItsBytes(t *testing.T) {
	b := sandbox.New(t, "")
	const before = markdown.BOM + "# [mcp_servers.brainwatch]\r\n[mcp_servers.docs]\r\ncommand   = 'docs' # last"
	b.Write(".codex/config.toml", before)
	if said := run(b, "", "codex"); !strings.Contains(said, "approve") {
		t.Errorf("nothing is said of approving the hook: %s", said)
	}
	const want = before + "\r\n\r\n[mcp_servers.brainwatch]\r\ncommand = \"brainwatch\"\r\nargs = [\"mcp\"]\r\n"
	if got, err := os.ReadFile(b.Abs(".codex/config.toml")); string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAFileThatCannotTakeTheEntryRefusesTheWholeChange(t *testing.T) {
	for _, c := range []struct{ path, text, cause string }{
		{".claude/settings.json", "{\n\"a\": 1\n\"b\": 2}", "JSON: line 3"},
		{".mcp.json", "[]", "the whole file must be an object"},
		{".mcp.json", "\xff\xfe{\x00}\x00", "UTF-16"},
		{".mcp.json", strings.Repeat("[", maxJSON+1), "1 MiB"},
		{".cursor/hooks.json", "{\"hooks\":\n{\"postToolUse\": {}}}", "line 2: hooks.postToolUse must be a list"},
		{".codex/config.toml", "a = 1\nb = \n", "TOML: line 2"},
		{".codex/config.toml", "mcp_servers = 1", "must be a table"},
		{".codex/config.toml", "mcp_servers = {}", "inline table"},
		{workflowFile, "a: [", "YAML"},
		{workflowFile, "name: mine\n", "does not use acme/brainwatch"},
	} {
		b := sandbox.New(t, "")
		b.Write(c.path, c.text)
		before := b.Files()
		_, err := try(b, address, "claude", "codex", "cursor", "github")
		refusal, ok := errors.AsType[*checks.Refusal](err)
		if !ok || !strings.HasPrefix(refusal.Message, c.path) || !strings.Contains(refusal.Message, c.cause) {
			t.Errorf("got %v, want a refusal of %s that says %q", err, c.path, c.cause)
		}
		b.WantFiles(before)
	}
}

func TestVSCodeGetsNoHookBesideClaudes(t *testing.T) {
	b := sandbox.New(t, "")
	run(b, "", "vscode", "claude")
	if _, err := os.Stat(b.Abs(".github")); err == nil {
		t.Error("VS Code got a hook of its own")
	}
	undo(b)
	run(b, "", "vscode")
	if said := run(b, "", "claude"); !strings.Contains(said, "runs twice") {
		t.Errorf("nothing is said of the second hook: %s", said)
	}
}

func TestTheWorkflowTakesOnlyAnAddressAndFollowsANewOne(t *testing.T) {
	b := sandbox.New(t, "")
	for _, from := range []string{"", "acme/brainwatch", "acme/x@v1\n      - run: x", "acme/x@${{ x }}", "a/b@v1 #"} {
		if _, err := try(b, from, "github"); err == nil {
			t.Errorf("--from %q was taken", from)
		}
	}
	run(b, "fork/other@main", "github")
	run(b, address, "github")
	b.WantText(workflowFile, "uses: "+address+"\n", "fetch-depth: 0")
	edited := "# ours\n" + b.Read(workflowFile)
	b.Write(workflowFile, edited)
	run(b, "acme/brainwatch@v2", "github")
	if got, want := b.Read(workflowFile), strings.Replace(edited, address, "acme/brainwatch@v2", 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheHookGoesWhereGitLooks(t *testing.T) {
	for name, arrange := range map[string]func(b *sandbox.Box){
		"by default": func(*sandbox.Box) {},
		"no hooks":   func(b *sandbox.Box) { b.Must(os.RemoveAll(b.Abs(".git/hooks"))) },
		"relative":   func(b *sandbox.Box) { b.Git("config", "core.hooksPath", "tools/hooks") },
		"absolute":   func(b *sandbox.Box) { b.Git("config", "core.hooksPath", filepath.Join(t.TempDir(), "hooks")) },
		"a worktree": func(b *sandbox.Box) {
			b.Git("worktree", "add", "linked")
			b.Dir = b.Abs("linked")
		},
	} {
		b := sandbox.New(t, "-- a.txt --\n")
		b.Commit()
		arrange(b)
		repo, _ := git.Find(b.Dir)
		hooks, err := repo.Hooks()
		b.Must(err)
		want := strings.TrimSpace(b.Git("rev-parse", "--path-format=absolute", "--git-path", "hooks/pre-commit"))
		if filepath.ToSlash(hooks.PreCommit()) != want {
			t.Errorf("%s: the hook is %s, and git's %s", name, hooks.PreCommit(), want)
		}
		run(b, "", "git")
		run(b, "", "git")
		if info, err := os.Stat(want); err != nil || info.Mode()&0o100 == 0 && runtime.GOOS != "windows" {
			t.Errorf("%s: no executable hook: %v", name, err)
		}
		undo(b)
		left, _ := filepath.Glob(filepath.Join(hooks.Dir, "*.tmp"))
		if _, err := os.Stat(want); err == nil || len(left) > 0 {
			t.Errorf("%s: undo left the hook, or %v", name, left)
		}
	}
}

func TestAnotherHookOrManagerGetsTheLineToAdd(t *testing.T) {
	for _, path := range []string{".git/hooks/pre-commit", ".husky/pre-commit", ".pre-commit-config.yaml",
		"lefthook.yml"} {
		b := sandbox.New(t, "")
		b.Commit()
		b.Write(path, "# "+git.StagedCheck+"\n")
		for _, wanted := range []bool{true, false} {
			plan, err := try(b, "", "git")
			said := strings.Join(plan.Remarks, "\n")
			if err != nil || !plan.Idle() || strings.Contains(said, git.StagedCheck) != wanted {
				t.Errorf("%s: wrote %v and said %q, %v", path, plan.Change.Paths(), said, err)
			}
			b.Write(path, git.StagedCheck+"\n")
		}
	}
}

func TestNoOtherScriptMayBeWrittenAmongTheHooks(t *testing.T) {
	b := sandbox.New(t, "")
	b.Commit()
	for name, text := range map[string]string{"pre-commit": "#!/bin/sh\n", "post-merge": git.PreCommitScript} {
		job := workspace.EditFiles("setup", func(files *model.Draft) (workspace.Edited, error) {
			script := model.Content{Exists: true, Data: []byte(text)}
			return workspace.Edited{}, files.Put(b.Abs(".git/hooks/"+name), model.Content{}, script)
		})
		_, err := apply(b, func(*workspace.State) (workspace.Job, error) { return job, nil })
		if _, refused := errors.AsType[*checks.Refusal](err); !refused {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}
}
