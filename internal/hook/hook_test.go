package hook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func record(name, invariant string) string {
	text := "\n### " + name + "\n\n**Invariant:** " + invariant + "\n"
	for _, label := range []string{"Scope", "Mechanism", "Evidence", "Impossible if true", "Verification"} {
		text += "\n**" + label + ":** Some words.\n"
	}
	return text + "\n**Status:** provisional\n\n**Last refined:** 2026-02-03\n"
}

// annotation is put together, or this project's own check would read it.
func annotation(name string) string { return "// invariant" + ": " + name + " (shop.invariants.md)\n" }

// shop has two rules, a file under each, and an old mistake in a third.
func shop(t *testing.T) *sandbox.Box {
	t.Parallel()
	b := sandbox.New(t, "")
	b.Write("shop.invariants.md", "# Shop\n\n## Reality-based invariants\n\n## Chosen invariants\n"+
		record("Totals are whole cents", "No total holds a fraction\nof a cent.")+
		record("Carts expire", "A cart lives for a day."))
	b.Write("src/pay/total.go", annotation("Totals are whole cents")+"func total() {}\n")
	b.Write("src/cart.go", annotation("Carts expire")+"func cart() {}\n")
	b.Write("src/old.go", annotation("Long forgotten"))
	return b
}

// ask returns the text of the reply to an edit of files, by an agent in the directory cwd.
func ask(b *sandbox.Box, cwd string, files ...string) string {
	b.Helper()
	list, err := json.Marshal(files)
	b.Must(err)
	const message = `{"hook_event_name": "PostToolUse", "tool_name": "Edit", "cwd": %q, "tool_input": {"files": %s}}`
	var out bytes.Buffer
	options := func() (workspace.Options, error) { return b.Options(), nil }
	Answer(strings.NewReader(fmt.Sprintf(message, b.Abs(cwd), list)), &out, options)
	if out.Len() == 0 {
		return ""
	}
	var reply nestedReply
	b.Must(json.Unmarshal(out.Bytes(), &reply))
	if reply.Output.Event != "PostToolUse" || reply.Output.Text == "" {
		b.Fatalf("the reply is %s", &out)
	}
	return reply.Output.Text
}

// want demands that a text matches each pattern, or with a leading "!" that it does not.
func want(t *testing.T, text string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		expression, absent := strings.CutPrefix(pattern, "!")
		if regexp.MustCompile("(?s)"+expression).MatchString(text) == absent {
			t.Errorf("want %q of:\n%s", pattern, text)
		}
	}
}

const silence = `^$`

func TestEditedFilesComeFirstAndTheirRulesLast(t *testing.T) {
	b := shop(t)
	b.Commit()
	want(t, ask(b, ".", "src/old.go"), silence)
	b.Edit("src/cart.go | {} | { wait() }", "src/pay/total.go | {} | { round() }")
	b.Write("src/another.go", annotation("Never written"))
	b.Write("src/typo.go", annotation("Carts expir"))
	before := b.Files()
	want(t, ask(b, ".", "src/typo.go", "src/pay/total.go"),
		`^src/typo.go:1: \[I-\d+\][^\n]*\n    (fix|hint): .*src/another.go:1:`,
		`\n- Totals are whole cents \(shop.invariants.md:7\): No total holds a fraction of a cent\.$`,
		"!old.go", "!A cart lives")
	b.WantFiles(before)
	if _, err := os.Stat(b.Abs(".brainwatch")); err == nil {
		t.Error("the hook made .brainwatch")
	}
}

func TestTheWorkspaceIsThatOfTheEditedFile(t *testing.T) {
	b := shop(t)
	b.Write(".gitignore", "trees/\n")
	b.Commit()
	b.Git("worktree", "add", "--quiet", "trees/side")
	b.Write("src/typo.go", annotation("Carts expir"))
	b.Write("trees/side/src/side.go", annotation("Carts expir"))
	origin := `\nPaths are from ` + regexp.QuoteMeta(b.Dir)
	want(t, ask(b, "src/pay", "../typo.go"), `^src/typo.go:1:`, origin+"$", "!side.go")
	want(t, ask(b, "src"), `^src/typo.go:1:`)
	want(t, ask(b, ".", "gone/for/good.go"), `^src/typo.go:1:`)
	want(t, ask(b, "..", b.Abs("src/typo.go")), `^src/typo.go:1:`)
	want(t, ask(b, ".", "trees/side/src/side.go"), `^src/side.go:1:`, origin+`.trees.side$`, "!typo.go")
	want(t, ask(b, ".", "src/typo.go", "trees/side/src/side.go"), `^src/typo.go:1:.*\ntrees/side/src/side.go:1:`)
	want(t, ask(b, ".", "../notes/scratch.txt"), silence)
}

func TestAnEditThroughALinkIsOneOfItsTarget(t *testing.T) {
	b := shop(t)
	b.Commit()
	if err := os.Symlink(b.Dir, b.Abs("../alias")); err != nil {
		t.Skip(err)
	}
	b.Edit("src/cart.go | {} | { wait() }")
	want(t, ask(b, "../alias", "src/cart.go"), "A cart lives for a day", "!Paths are from")
}

func TestTheBaselineHidesWhatItAccepted(t *testing.T) {
	b := shop(t)
	want(t, ask(b, ".", "src/cart.go"), `^src/old.go:1:`)
	b.Do(workspace.WriteBaseline(b.Abs("accepted.json"), b.Open().State().Findings()))
	b.Write(".brainwatch/config.yaml", "baseline: accepted.json\n")
	want(t, ask(b, ".", "src/cart.go"), silence)
	b.Git("init", "--quiet")
	want(t, ask(b, ".", "src/old.go"), "!old.go")
	b.Commit()
	b.Write("src/old.go", annotation("Long forgotten")+"\n"+annotation("Long forgotten"))
	want(t, ask(b, ".", "src/old.go"), `^src/old.go:3:`, "!old.go:1:")
}

func TestARootThatGitIgnoresIsJudgedWhole(t *testing.T) {
	b := shop(t)
	b.Edit(".gitignore = project-brain/\n", "project-brain/threads/bare/thread.md = # No frontmatter\n")
	b.Write("project-brain/CONVENTIONS.md", "---\nid: conventions\ntitle: Shop\nprimary_project: shop\n---\n\n# Shop\n")
	b.Commit()
	want(t, ask(b, ".", "project-brain/threads/bare/thread.md"), `^project-brain/threads/bare/thread.md:`, "!old.go")
}

func TestWithoutGitInstructionsAreFoundFromTheAgentsDirectory(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- src/main.go --\n")
	want(t, ask(b, ".", "src/main.go"), silence)
	b.Write("AGENTS.md", "# Guide\n\nRead [the notes](docs/notes.md).\n")
	want(t, ask(b, ".", "src/main.go"), `^AGENTS.md:3:`)
}

func TestALongTextIsCutAndSaysByHowMuch(t *testing.T) {
	const mistakes, rules = 80, 30
	b := shop(t)
	contract, code, typos := b.Read("shop.invariants.md"), "", ""
	for i := range rules {
		contract += record(fmt.Sprint("Rule ", i), strings.Repeat("ü", 700))
		code += annotation(fmt.Sprint("Rule ", i))
	}
	for i := range mistakes {
		typos += annotation(fmt.Sprint("Unknown ", i))
	}
	b.Write("shop.invariants.md", contract)
	b.Write("src/many.go", code+"before()\n")
	b.Commit()
	b.Write("src/many.go", code+"after()\n")
	b.Write("src/typos.go", typos)
	text := ask(b, ".", "src/many.go")
	if len(text) >= 4000 {
		t.Errorf("the text has %d bytes", len(text))
	}
	findingsLeft, rulesLeft := mistakes-strings.Count(text, "src/typos.go:"), rules-strings.Count(text, "\n- Rule")
	counts := fmt.Sprintf("\n%d more findings and %d more invariants left out", findingsLeft, rulesLeft)
	want(t, text, `^src/typos.go:1:`, `\n- Rule 0 [^\n]*ü…\n`, counts)
}

func TestABrokenConfigIsOneLine(t *testing.T) {
	b := shop(t)
	b.Write(".brainwatch/config.yaml", "rules: [\n")
	want(t, ask(b, ".", "src/cart.go"), `^brainwatch could not check this edit: [^\n]*config.yaml[^\n]*$`)
}
