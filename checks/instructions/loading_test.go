package instructions_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/internal/sandbox"
)

const everyAgent = `
-- AGENTS.md --
# Root
-- CLAUDE.md --
@AGENTS.md and @package.json, as @marit says
-- CLAUDE.local.md --
Mine.
-- package.json --
{}
-- .cursorrules --
Old.
-- .claude/CLAUDE.md --
More.
-- .claude/rules/all.md --
Everywhere.
-- .claude/rules/web.md --
---
paths: ["api/**", "web/**/*.{ts,tsx}"]
---
-- .claude/commands/ship.md --
Ship.
-- .agents/skills/tides/SKILL.md --
---
name: tides
description: Reads *tides*.
---
-- .github/instructions/asked.instructions.md --
No globs.
-- .github/instructions/ts.instructions.md --
---
applyTo: "**/*.go,**/*.ts"
---
-- .cursor/rules/always.mdc --
---
globs: *.go
alwaysApply: true
---
-- .cursor/rules/asked.mdc --
---
description: On request
---
-- web/.cursor/rules/src.mdc --
---
globs: src/**
---
-- web/AGENTS.md --
# Web
-- web/AGENTS.override.md --
# Override
-- web/CLAUDE.md --
Web.
-- api/AGENTS.override.md --
-- api/AGENTS.md --
# API
`

func loadedView(b *sandbox.Box) checks.View { return b.Open().View(instructions.Name, b.Dir) }

func loadOf(b *sandbox.Box, at, agent string) instructions.Load {
	b.Helper()
	loading, err := instructions.For(loadedView(b), at, agent)
	b.Must(err)
	return loading.Agents[0]
}

// wantLoad spells each file as "WHEN PATH", with "<VIA" if it has one.
func wantLoad(b *sandbox.Box, at, agent string, want ...string) {
	b.Helper()
	var got []string
	for _, file := range loadOf(b, at, agent).Files {
		text := fmt.Sprint(file.When, " ", file.Path)
		if file.Via != nil {
			text += "<" + *file.Via
		}
		got = append(got, text)
	}
	if !slices.Equal(got, want) {
		b.Fatalf("%s loads for %s\n%q\nwant\n%q", agent, at, got, want)
	}
}

func TestEachAgentLoadsByItsRowOfTheTable(t *testing.T) {
	b := sandbox.New(t, everyAgent)
	const at = "web/src/new.ts"
	wantLoad(b, at, "claude", "always CLAUDE.md", "always AGENTS.md<CLAUDE.md", "always package.json<CLAUDE.md",
		"always .claude/CLAUDE.md", "always .claude/rules/all.md", "always CLAUDE.local.md", "path web/CLAUDE.md",
		"path .claude/rules/web.md<web/**/*.{ts,tsx}", "demand .claude/commands/ship.md")
	const skill = "demand .agents/skills/tides/SKILL.md"
	wantLoad(b, at, "codex", "always AGENTS.md", "path web/AGENTS.override.md", skill)
	wantLoad(b, "api/", "codex", "always AGENTS.md", "path api/AGENTS.md", skill)
	wantLoad(b, at, "gemini", skill)
	wantLoad(b, at, "copilot", "always AGENTS.md", "always CLAUDE.md",
		"path .github/instructions/ts.instructions.md<**/*.ts", "demand .github/instructions/asked.instructions.md")
	wantLoad(b, at, "cursor", "always AGENTS.md", "always .cursor/rules/always.mdc", "always .cursorrules",
		"path web/AGENTS.md", "path web/.cursor/rules/src.mdc<src/**", "demand .cursor/rules/asked.mdc")
	wantLoad(b, "src/new.ts", "cursor", "always AGENTS.md", "always .cursor/rules/always.mdc", "always .cursorrules",
		"demand .cursor/rules/asked.mdc")
	if load := loadOf(b, b.Abs(at), "codex"); load.Bytes != len("# Root\n# Override\n") || *load.Limit != 32768 {
		t.Errorf("got %+v, want the bytes of two files without the skill, and the default limit", load)
	}
}

func TestAFileWithSeveralNamesIsLoadedOnceByItsRealPath(t *testing.T) {
	b := sandbox.New(t, everyAgent)
	b.Edit("rm CLAUDE.md", "rm CLAUDE.local.md", "rm .claude", "mkdir .claude", "rm .github")
	if err := os.Symlink("AGENTS.md", b.Abs("CLAUDE.md")); err != nil {
		t.Skip(err)
	}
	b.Must(os.Symlink("../.agents/skills", b.Abs(".claude/skills")))
	wantLoad(b, "", "claude",
		"always AGENTS.md<CLAUDE.md", "demand .agents/skills/tides/SKILL.md<.claude/skills/tides/SKILL.md")
	wantLoad(b, "", "copilot", "always AGENTS.md")
	skill := instructions.List(loadedView(b)).Files[0]
	if got := fmt.Sprint(skill.Aliases, skill.Agents); got != "[.claude/skills/tides/SKILL.md] [claude codex gemini]" {
		t.Errorf("the skill has the aliases and agents %s", got)
	}
}

func TestClaudeSkipsWhatIsTooLargeOrOutside(t *testing.T) {
	b := sandbox.New(t, "-- CLAUDE.md --\n@big.md @big.txt @../outside.txt @link.txt\n-- ../outside.txt --\nx")
	b.Write("big.md", strings.Repeat("x", 4<<20+1))
	b.Write("big.txt", strings.Repeat("x", 4<<20+1))
	_ = os.Symlink("../outside.txt", b.Abs("link.txt")) // where there are no links, it is simply missing
	wantLoad(b, ".", "claude", "always CLAUDE.md")
}

func TestSettingsChangeAnAgentsRowUnlessTheyAreBroken(t *testing.T) {
	b := sandbox.New(t, "-- AGENTS.md --\n# Root\n-- GEMINI.md --\nG\n-- NOTES.md --\nN")
	const gemini, codex = ".gemini/settings.json", ".codex/config.toml"
	b.Write(gemini, "\uFEFF"+`{"context": {"fileName": ["NOTES.md", "AGENTS.md"]}}`)
	wantLoad(b, ".", "gemini", "always NOTES.md", "always AGENTS.md")
	b.Write(gemini, "// Shared.\n"+`{"context": {"fileName": "AGENTS.md"}}`)
	wantLoad(b, ".", "gemini", "always AGENTS.md")
	b.Write(gemini, "{\n\"context\" 1}")
	wantLoad(b, ".", "gemini", "always GEMINI.md")
	if got := fmt.Sprint(loadOf(b, ".", "gemini").Trouble); !strings.HasPrefix(got, gemini+":2: ") {
		t.Errorf("the trouble is %q, want its file and line", got)
	}
	for text, want := range map[string]string{
		"\uFEFFproject_doc_max_bytes = 0x4 # few\r\n": "4 3 <nil>",
		"project_doc_max_bytes = 0":                   "0 7 <nil>",
		"[other]\nproject_doc_max_bytes = 4":          "32768 0 <nil>",
		"\nproject_doc_max_bytes = 'four'":            "32768 0 .codex/config.toml:2: ",
		"project_doc_max_bytes = -4":                  "32768 0 .codex/config.toml: project_doc_max_bytes is -4",
	} {
		b.Write(codex, text)
		load := loadOf(b, ".", "codex")
		if got := fmt.Sprint(*load.Limit, load.Cut, load.Trouble); !strings.HasPrefix(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestApplyingJoinsTheAgentsAndRefusesBadArguments(t *testing.T) {
	b := sandbox.New(t, "-- web/AGENTS.md --\nW\n-- web/GEMINI.md --\nG\n-- CLAUDE.md --\n@web/GEMINI.md")
	for _, c := range [][3]string{
		{"web/a.ts", "", "[{CLAUDE.md always} {web/GEMINI.md always} {web/AGENTS.md path}] <nil>"},
		{"web/a.ts", "gemini", "[{web/GEMINI.md path}] <nil>"},
		{".", "codex", "[] <nil>"},
		{".", "clod", `not "clod"`},
		{"../x", "", "outside the workspace"},
	} {
		if got := fmt.Sprint(instructions.Applying(loadedView(b), c[0], c[1])); !strings.Contains(got, c[2]) {
			t.Errorf("%s for %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
