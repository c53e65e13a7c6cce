package instructions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	documents "brainwatch/model/instructions"
)

// discovered spells each document as "PATH KIND ALIAS…", with an @ after the kind where it has imports.
func discovered(state *workspace.State) []string {
	var all []string
	for _, result := range state.Only(instructions.Name).Results {
		for _, file := range checks.All[*documents.Document](result.View()) {
			kind := string(file.Kind)
			if file.HasImports {
				kind += "@"
			}
			all = append(all, strings.Join(append([]string{file.Path, kind}, file.Aliases...), " "))
		}
	}
	return all
}

func TestDiscovery(t *testing.T) {
	for _, c := range []struct {
		name string
		// Each of files is a path, which is left empty, an edit, or a link as "PATH -> TARGET".
		files, want []string
	}{
		{name: "nothing", files: []string{".claude/settings.json", ".github/instructions/a.md", "rules/a.mdc"}},
		{
			name:  "hidden directories",
			files: []string{".x/AGENTS.md", "a/.roo/skills/b/c/SKILL.md", "skills/b/SKILL.md", "a/.cursor/rules/b.md"},
			want:  []string{".x/AGENTS.md memory", "a/.roo/skills/b/c/SKILL.md skill", "skills/b/SKILL.md shipped"},
		},
		{
			name:  "Copilot's only at the root",
			files: []string{"a/.github/copilot-instructions.md", "a/.github/agents/b.md", ".github/agents/b.md"},
			want:  []string{".github/agents/b.md subagent"},
		},
		{
			name:  "a command of any name",
			files: []string{"mkdir .claude/commands/git", ".claude/commands/git/push.md"},
			want:  []string{".claude/commands/git/push.md command"},
		},
		{
			name: "skipped",
			files: []string{
				".gitignore = out\nCLAUDE.local.md", ".brainwatchignore = /attic/", "sub/.git", "sub/AGENTS.md",
				"out/AGENTS.md", "CLAUDE.local.md", "attic/AGENTS.md", "a/template/AGENTS.md", "vendor/AGENTS.md",
				"a/__fixtures__/.claude/commands/a.md", ".review/unit/AGENTS.md", "attics/AGENTS.md",
			},
			want: []string{"attics/AGENTS.md memory"},
		},
		{
			name:  "a linked memory file",
			files: []string{"docs/guide.txt", "AGENTS.md -> docs/guide.txt", "CLAUDE.md -> AGENTS.md"},
			want:  []string{"docs/guide.txt memory@ AGENTS.md CLAUDE.md"},
		},
		{
			name:  "links through links",
			files: []string{"kit/SKILL.md", ".agents/skills/a -> ../../kit", ".claude/skills -> ../.agents/skills"},
			want:  []string{"kit/SKILL.md skill .agents/skills/a/SKILL.md .claude/skills/a/SKILL.md"},
		},
		{
			name:  "a link to a directory above",
			files: []string{"a/AGENTS.md", "a/b/up -> ..", "top -> ."},
			want:  []string{"a/AGENTS.md memory"},
		},
		{
			name: "broken links",
			files: []string{
				"CLAUDE.md -> gone.md", "AGENTS.md -> AGENTS.md", ".agents/skills/a -> ../../gone", ".cursor -> gone",
				".claude/rules -> gone", "notes.md -> gone.md", ".agents/skills/README.md -> gone.md",
			},
			want: []string{
				".agents/skills/a broken link", ".claude/rules broken link", ".cursor broken link",
				"AGENTS.md broken link", "CLAUDE.md broken link",
			},
		},
		{
			name: "links to what a checkout may lack",
			files: []string{
				".gitignore = out/", ".gitmodules = \tpath = lib", "mkdir lib", "CLAUDE.md -> ../gone.md",
				"AGENTS.md -> out/a.md", "GEMINI.md -> lib/a.md", ".claude/skills -> ../out",
			},
		},
		{
			name: "imports",
			files: []string{
				"a/b.md = @c.md", "a/c.md = @b.md", "d.md", "e.md", "CLAUDE.md", "AGENTS.md = @d.md",
				"CLAUDE.md = @a/b.md and `@e.md`",
			},
			want: []string{"AGENTS.md memory", "CLAUDE.md memory@", "a/b.md imported@", "a/c.md imported@"},
		},
		{
			name:  "Gemini's names",
			files: []string{"TEAM.md", "a/TEAM.md", `.gemini/settings.json = {"context": {"fileName": "TEAM.md"}}`},
			want:  []string{"TEAM.md memory@", "a/TEAM.md memory@"},
		},
		{
			name:  "Gemini's names among comments",
			files: []string{"TEAM.md", `.gemini/settings.json = {/* Ours. */ "context": {"fileName": "TEAM.md"}}`},
			want:  []string{"TEAM.md memory@"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, "")
			live := b.Watch(false)
			for _, file := range c.files {
				lay(b, file)
				live.Sync()
			}
			if got := discovered(b.Open().State()); !slices.Equal(got, c.want) {
				t.Errorf("found %q, want %q", got, c.want)
			}
			if got := discovered(live.Settle()); !slices.Equal(got, c.want) {
				t.Errorf("under a watch, found %q, want %q", got, c.want)
			}
		})
	}
}

// lay makes an empty file, an edit or a symbolic link.
func lay(b *sandbox.Box, file string) {
	b.Helper()
	switch {
	case strings.Contains(file, " -> "):
		symlink(b, file)
	case strings.Contains(file, " "):
		b.Edit(file)
	default:
		b.Write(file, "")
	}
}

func TestLinksAndImportsAreFollowedAsTheyChange(t *testing.T) {
	b := sandbox.New(t, oneOfEachKind)
	live := b.Watch(false)
	for _, step := range []string{
		"CLAUDE.md -> AGENTS.md", "notes/a.md = @b.md", "notes/b.md", "AGENTS.md = @notes/a.md", "notes/a.md = None.",
		"mv AGENTS.md TEAM.md", "CLAUDE.md -> TEAM.md", "rm CLAUDE.md", "web/CLAUDE.md = @../notes/b.md",
		"mv web templates", "mv templates site", "mv .claude/skills kit", ".claude/skills -> ../kit", "rm kit",
		"kit/a/SKILL.md", "rm .claude/skills", ".brainwatchignore = kit", "site/.git",
	} {
		lay(b, step)
		live.Sync()
		if got, want := discovered(live.Settle()), discovered(b.Open().State()); !slices.Equal(got, want) {
			t.Fatalf("after %q, the watch has %q, and a cold run %q", step, got, want)
		}
		b.WantAsCold(live)
	}
}

func TestALinkedFileIsReportedOnceUnderItsRealPath(t *testing.T) {
	b := sandbox.New(t, "-- kit/SKILL.md --\n---\nname: tool\n---\n")
	symlink(b, ".claude/skills/tool -> ../../kit", ".agents/skills -> ../.claude/skills", "CLAUDE.md -> AGENTS.md")
	var got []string
	for _, finding := range b.Open().Settle().Findings() {
		got = append(got, fmt.Sprintf("%s %s:%d", finding.Code, finding.File, finding.Line))
	}
	if want := []string{"A-03 CLAUDE.md:0", "A-20 kit/SKILL.md:1"}; !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

func TestANameGivesWayToAnID(t *testing.T) {
	b := sandbox.New(t, oneOfEachKind)
	b.Edit(reviewerAgent + " | name: reviewer | name: AGENTS.md")
	state := b.Open().State()
	for name, want := range map[string]string{"deploy": deploySkill, "AGENTS.md": "AGENTS.md"} {
		if artifact, err := state.Resolve(name); err != nil || artifact.ID != want {
			t.Errorf("%s names %q (%v), want %s", name, artifact.ID, err, want)
		}
	}
}
