package instructions_test

import (
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func moveNamed(b *sandbox.Box, name, to string) (workspace.Plan, error) {
	w := b.Open()
	job, err := w.State().MoveNamed(name, to)
	b.Must(err)
	return w.Apply(job)
}

func TestAMoveKeepsNamesAndLinksInStep(t *testing.T) {
	for _, c := range []struct{ name, to, file, text string }{
		{"deploy", "release", ".claude/skills/release/SKILL.md", "name: release\n"},
		{"deploy", "release", "AGENTS.md", "(.claude/skills/release/SKILL.md)"},
		{"deploy", ".agents/skills/ship", ".agents/skills/ship/SKILL.md", "name: ship\n"},
		{"deploy", ".agents/skills/", ".agents/skills/deploy/steps.md", "Tag first."},
		{"reviewer", "critic", ".claude/agents/critic.md", "name: critic\n"},
		{"reviewer", ".claude/agents/team/a.md", ".claude/agents/team/a.md", "name: reviewer\n"},
		{".claude/commands/ship.md", "launch", ".claude/commands/launch.md", "Ship it."},
		{cursorRule, "style", ".cursor/rules/style.mdc", "description: Go: style"},
		{copilotRule, "specs", ".github/instructions/specs.instructions.md", "applyTo"},
		{copilotRule, "specs.instructions.md", ".github/instructions/specs.instructions.md", "applyTo"},
		{"AGENTS.md", "api/", "api/AGENTS.md", "(../.claude/agents/reviewer.md)"},
		{".cursorrules", "GEMINI.md", "GEMINI.md", "Be brief."},
	} {
		t.Run(c.name+" to "+c.to, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, oneOfEachKind+"-- .cursorrules --\nBe brief.\n")
			before := b.Files()
			_, err := moveNamed(b, c.name, c.to)
			b.Must(err)
			b.WantText(c.file, c.text)
			if found := sandbox.Brief(b.Open().Settle().Findings()); found != "" {
				t.Errorf("the move leaves %s", found)
			}
			b.Do(workspace.Undo(0))
			b.WantFiles(before)
		})
	}
}

func TestAMoveThatWouldBreakSomethingIsRefused(t *testing.T) {
	const generated = "AGENTS.md = <!-- (policy 000000000000, content 0000000000000000) -->\n"
	for _, c := range []struct{ first, name, to, why string }{
		{"CLAUDE.md -> AGENTS.md", "AGENTS.md", "api/", "the symbolic link CLAUDE.md"},
		{".agents/skills/a -> ../../.claude/skills/deploy", "deploy", "ship", "the symbolic link .agents/skills/a"},
		{generated, "AGENTS.md", "api/", "a layer generates"},
		{"a.md", "AGENTS.md", "NOTES.md", "would not be read as a memory"},
		{".claude/agents/z.md = ---\nname: a\ndescription: A.\n---\n", "reviewer", "a", "error"},
		{deploySkill + " | Deploys | Use: it", "deploy", "ship", "fix A-02"},
		{deploySkill + " | release.\n--- | release.", "deploy", "ship", "cannot be changed"},
	} {
		t.Run(c.why, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, oneOfEachKind)
			lay(b, c.first)
			if _, err := moveNamed(b, c.name, c.to); err == nil || !strings.Contains(err.Error(), c.why) {
				t.Errorf("got %v, want a refusal with %q", err, c.why)
			}
		})
	}
}

func TestMovingARuleSaysThatItsGlobsStartElsewhere(t *testing.T) {
	plan, err := moveNamed(sandbox.New(t, oneOfEachKind), cursorRule, "api/.cursor/rules/")
	if got := strings.Join(plan.Remarks, "\n"); err != nil || !strings.Contains(got, "now start at api/") {
		t.Errorf("got the remarks %q and %v, want one about the globs", got, err)
	}
}
