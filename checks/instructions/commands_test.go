package instructions_test

import (
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/internal/sandbox"
)

// projectWithCommands has ' for each backtick.
const projectWithCommands = `
-- .gitignore --
.env
build/
-- .gitmodules --
[submodule "lib"]
	path = lib
-- AGENTS.md --
Run 'make test', 'make tables' and 'make lint'.
Then 'just ship'.
Then 'pnpm run chart'.
-- Makefile --
-include .env
include tools/common
test:
-- tools/common --
include Makefile
lint:
-- tools/data.mk --
tables:
-- justfile --
ship:
-- web/package.json --
{"scripts": {"chart": "vite"}}
`

func prepareCommands(b *sandbox.Box) { b.Unpack(strings.ReplaceAll(projectWithCommands, "'", "`")) }

func commandRules() *checks.Source {
	source := instructions.Source()
	source.Rules = slices.DeleteFunc(source.Rules, func(rule checks.Rule) bool { return rule.Code != "A-13" })
	return source
}

func TestCommandsThatNothingDefines(t *testing.T) {
	edits := func(edits ...string) []string { return edits }
	const skill = "SKILL.md = ---\nname: plot\ndescription: Plots.\n---\nRun `make plot`.\n"
	sandbox.Rules(t, commandRules(), prepareCommands, []sandbox.Case{
		{Name: "a target is renamed", Edits: edits("tools/data.mk = charts:\n"), Want: "A-13 AGENTS.md:1"},
		{Name: "an included file changes", Edits: edits("tools/common = vet:\n"), Want: "A-13 AGENTS.md:1"},
		{Name: "a makefile goes", Edits: edits("rm tools/data.mk"), Want: "A-13 AGENTS.md:1"},
		{Name: "a makefile moves", Edits: edits("rm tools/data.mk", "data/deep/GNUmakefile = tables:\n")},
		{Name: "a recipe of another program", Edits: edits("justfile = test:\n"), Want: "A-13 AGENTS.md:2"},
		{Name: "the only justfile goes", Edits: edits("rm justfile")},
		{
			Name: "only a dependency has the script", Want: "A-13 AGENTS.md:3",
			Edits: edits("web/package.json = {}", `node_modules/a/package.json = {"scripts": {"chart": "a"}}`),
		},
		{Name: "an include from a submodule", Edits: edits("tools/data.mk = include ../lib/rules.mk\n")},
		{Name: "a skill", Edits: edits(".claude/skills/plot/" + skill), Want: "A-13 SKILL.md:5"},
		{Name: "a shipped skill", Edits: edits("plugin/plot/" + skill)},
		{
			Name: "run elsewhere", Want: "A-13 AGENTS.md:2",
			Edits: edits("AGENTS.md = `cd ../other && make a` `make b -C lib` `cd ~/c; make c`\n" +
				"`cd tools && make d`\n```sh\ncd build\nmake e\n```\n"),
		},
	})
}

func TestCommandExamples(t *testing.T) {
	sandbox.Examples(t, commandRules(), func(b *sandbox.Box, _ checks.Rule) {
		b.Unpack("-- Makefile --\ntest:\n-- AGENTS.md --\nRun `make test` first.\n")
	})
}

func TestAnUndefinedCommandNamesTheNearestAndClearsOnceDefined(t *testing.T) {
	b := sandbox.New(t, "")
	prepareCommands(b)
	b.Write("AGENTS.md", "Run `make tabels`.\n")
	live := b.Watch(false)
	state := live.Settle()
	found := state.Findings()
	if len(found) != 1 {
		t.Fatalf("found %v, want one finding", found)
	}
	if got, want := state.Remedy(found[0]).Hint, "Did you mean make tables?"; got != want {
		t.Errorf("the hint is %q, want %q", got, want)
	}
	b.Write("web/new.mk", "tabels:\n")
	b.WantAsCold(live)
	if left := live.Settle().Findings(); len(left) > 0 {
		t.Errorf("%v is left, want nothing", left)
	}
}
