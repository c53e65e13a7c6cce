package instructions_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/internal/sandbox"
)

const (
	deploySkill   = ".claude/skills/deploy/SKILL.md"
	reviewerAgent = ".claude/agents/reviewer.md"
	claudeRule    = ".claude/rules/api.md"
	cursorRule    = ".cursor/rules/go.mdc"
	copilotRule   = ".github/instructions/tests.instructions.md"
)

const oneOfEachKind = `
-- AGENTS.md --
Deploy with [the skill](.claude/skills/deploy/SKILL.md), and ask [the reviewer](.claude/agents/reviewer.md).
-- .claude/skills/deploy/SKILL.md --
---
name: deploy
description: Deploys a release.
---
Follow [the steps](steps.md).
-- .claude/skills/deploy/steps.md --
Tag first.
-- .claude/agents/reviewer.md --
---
name: reviewer
description: Reviews a change.
---
-- .claude/commands/ship.md --
Ship it.
-- .claude/rules/api.md --
---
paths:
  - "api/**/*.go"
---
-- .cursor/rules/go.mdc --
---
description: Go: style
globs: **/*.rs,*.{go,mod}
---
-- .github/instructions/tests.instructions.md --
---
applyTo: "api/**"
---
-- api/v1/routes.go --
package v1
`

// structureRules are those that look at places and frontmatter, and at no body.
func structureRules() *checks.Source {
	source := instructions.Source()
	source.Rules = slices.DeleteFunc(source.Rules, func(rule checks.Rule) bool {
		return !strings.HasPrefix(rule.Code, "A-0") && !strings.HasPrefix(rule.Code, "A-2")
	})
	return source
}

// symlink makes links, each given as "PATH -> TARGET", in the place of whatever is there.
func symlink(b *sandbox.Box, links ...string) {
	b.Helper()
	for _, link := range links {
		at, target, _ := strings.Cut(link, " -> ")
		b.Edit("rm "+at, "mkdir "+filepath.Dir(at))
		if err := os.Symlink(filepath.FromSlash(target), b.Abs(at)); err != nil {
			b.T.(*testing.T).Skipf("symbolic links cannot be made here: %v", err)
		}
	}
}

func TestStructureRules(t *testing.T) {
	skill := func(old, text string) []string { return []string{deploySkill + " | " + old + " | " + text} }
	agent := func(old, text string) []string { return []string{reviewerAgent + " | " + old + " | " + text} }
	file := func(path, keys string) []string { return []string{path + " = ---\n" + keys + "\n---\n"} }
	long := strings.Repeat("a", 65)
	const twin = "name: reviewer\ndescription: Again."
	sandbox.Rules(t, structureRules(), func(b *sandbox.Box) { b.Unpack(oneOfEachKind) }, []sandbox.Case{
		{Name: "never closed", Edits: agent("change.\n---", "change.\nSee [it](a.md)."), Want: "A-01 reviewer.md:1"},
		{Name: "beyond quotes", Edits: skill("release.", "release.\nstray words"), Want: "A-01 SKILL.md:4"},
		{Name: "wrapped value", Edits: skill("a release.", "a release\n  when: asked"), Want: "A-01 SKILL.md:4"},
		{Name: "no frontmatter in memory", Edits: []string{"CLAUDE.md = ---\nname: [\n"}},
		{Name: "no keys", Edits: file(".claude/commands/ship.md", "Only a sentence.")},
		{Name: "rule below a comment", Edits: []string{".claude/commands/ship.md = <!-- c -->\n---\nShip: it: now.\n"}},
		{Name: "fault in the body", Edits: skill("Follow", "caf\xe9\n<<<<<<< HEAD\n=======\n>>>>>>> main\nFollow")},
		{Name: "Copilot's agent", Edits: file(".github/agents/a.md", "name: a: b\n}{")},
		{
			Name: "two values need quotes", Edits: skill("Deploys a release.", "Use when: asked\nhint: [a] [b]"),
			Want: "A-02 SKILL.md:3, A-02 SKILL.md:4", Fixed: "description: \"Use when: asked\"\nhint: \"[a] [b]\"\n",
		},
		{
			Name: "bare globs", Edits: file(claudeRule, "paths:\n  - **/*.go\n  - *.mod"),
			Want: "A-02 api.md:3, A-02 api.md:4", Fixed: `- "**/*.go"`,
		},

		{Name: "blank description", Edits: skill("Deploys a release.", `" "`), Want: "A-20 SKILL.md:3"},
		{Name: "bare skill", Edits: []string{"kit/SKILL.md = Hi.\n"}, Want: "A-20 SKILL.md:1, A-21 SKILL.md:1"},
		{Name: "unlike its directory", Edits: skill("name: deploy", "name: ship"), Want: "A-21 SKILL.md:2"},
		{Name: "two hyphens", Edits: file("a--b/SKILL.md", "name: a--b\ndescription: A."), Want: "A-21 SKILL.md:2"},
		{Name: "long name", Edits: file(long+"/SKILL.md", "description: A.\nname: "+long), Want: "A-21 SKILL.md:3"},
		{Name: "skill at the root", Edits: file("SKILL.md", "name: any\ndescription: A.")},
		{Name: "longest description", Edits: skill("Deploys a release.", strings.Repeat("é", 1024))},
		{Name: "long description", Edits: skill("Deploys", strings.Repeat("é", 1014)), Want: "A-21 SKILL.md:3"},
		{
			Name: "long compatibility", Edits: skill("release.", "release.\ncompatibility: "+strings.Repeat("a", 501)),
			Want: "A-21 SKILL.md:4",
		},

		{Name: "no name", Edits: agent("name: reviewer\n", ""), Want: "A-22 reviewer.md:1"},
		{Name: "empty description", Edits: agent(" Reviews a change.", ""), Want: "A-22 reviewer.md:3"},
		{Name: "colon", Edits: agent("name: reviewer", "name: a:b"), Want: "A-22 reviewer.md:2"},
		{Name: "hyphen", Edits: agent("name: reviewer", "name: -a"), Want: "A-22 reviewer.md:2"},
		{Name: "documentation", Edits: file(".claude/agents/README.md", "title: Ours")},
		{Name: "an earlier twin", Edits: file(".claude/agents/a/b.md", twin), Want: "A-23 reviewer.md:2"},
		{Name: "a twin elsewhere", Edits: file("api/.claude/agents/b.md", twin)},
		{Name: "a twin that is skipped", Edits: file(".claude/agents/a.md", "name: reviewer"), Want: "A-22 a.md:1"},

		{Name: "Cursor's key", Edits: file(claudeRule, "globs: api/**\napplyTo: api/**"), Want: "A-24 api.md:2"},
		{Name: "both keys", Edits: file(claudeRule, "globs: api/**\npaths: api/**")},
		{Name: "an empty foreign key", Edits: file(claudeRule, "globs:")},
		{Name: "Claude's key", Edits: file(copilotRule, "paths: api/**"), Want: "A-24 tests.instructions.md:2"},
		{Name: "a skill's key", Edits: agent("change.", "change.\nallowedTools: Read"), Want: "A-24 reviewer.md:4"},
		{
			Name: "misnamed", Edits: file(".github/instructions/web/a.md", `applyTo: "**/*.go"`),
			Want: "A-25 a.md:1", Fixed: "a.instructions.md",
		},
		{Name: "name taken", Edits: file(".github/instructions/tests.md", "applyTo: a"), Want: "A-25 tests.md:1"},
		{Name: "not meant as a rule", Edits: []string{".github/instructions/README.md = ---\nOurs.\n"}},

		{
			Name: "the last match goes", Edits: []string{"rm api/v1/routes.go"},
			Want: "A-26 api.md:2, A-26 go.mdc:3, A-26 tests.instructions.md:2",
		},
		{Name: "always applied", Edits: file(cursorRule, "globs: *.rs\nalwaysApply: true")},
		{Name: "a list that is no YAML", Edits: file(cursorRule, "globs:\n  - *.rs\n  - *.c"), Want: "A-26 go.mdc:2"},
		{Name: "brackets that are no YAML", Edits: file(cursorRule, "globs: [*.rs, *.go]")},
		{Name: "a directory", Edits: file(cursorRule, "globs: api/")},
		{Name: "only exclusions", Edits: file(cursorRule, `globs: "!*.rs"`)},
		{Name: "from the tool's directory", Edits: file("api/.cursor/rules/a.mdc", "globs: ./v1/*.go")},
		{Name: "not from the root", Edits: file("api/.cursor/rules/a.mdc", "globs: api/**"), Want: "A-26 a.mdc:2"},
		{Name: "in a submodule", Edits: append(file(cursorRule, "globs: lib/src/*.c"), "lib/.git = gitdir: x")},
	}, "A-03")
}

func TestStructureExamples(t *testing.T) {
	sandbox.Examples(t, structureRules(), func(b *sandbox.Box, rule checks.Rule) {
		b.Unpack(oneOfEachKind)
		b.Edit("rm .claude/skills")
		if rule.Code == "A-03" {
			symlink(b, "CLAUDE.md -> AGENTS.md")
		}
	})
}

func TestAShippedSkillThatDoesNotParseIsAWarning(t *testing.T) {
	b := sandbox.New(t, "-- kit/SKILL.md --\n---\nname: kit\n")
	if found := b.Open().Settle().Findings(); len(found) != 1 || found[0].Severity != checks.Warning {
		t.Errorf("found %v, want one warning", found)
	}
}
