package layer_test

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"brainwatch/checks/layer"
	"brainwatch/internal/sandbox"
)

//go:embed testdata/clean.txtar
var cleanFiles string

const (
	policy = ".ai/policy.yaml"
	first  = ".ai/project/issues/A.yaml"
	second = ".ai/project/issues/B.yaml"
	top    = ".ai/README.md"
)

func edits(edits ...string) []string { return edits }

func original(path string) string {
	for _, file := range txtar.Parse([]byte(cleanFiles)).Files {
		if file.Name == path {
			return string(file.Data)
		}
	}
	return ""
}

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// projected declares AGENTS.md in a mode, and generates it with some content.
func projected(mode, content string, more ...string) []string {
	entry := "  - target: AGENTS.md\n    mode: " + mode + "\n    always_loaded: true\n"
	declared := original(policy) + "projections:\n" + entry
	p, c := hash(declared + "name: quick\n")[:12], hash(content)[:16]
	text := "<!-- .ai/README.md (policy " + p + ", content " + c + ") -->\n" + content
	if mode == "region" {
		region := "<!-- majordomus:begin " + p + " " + c + " -->\n" + content + "<!-- majordomus:end -->\n"
		text = "Mine.\n" + region + "[Mine](gone.md)\nSee .ai/README.md.\n"
	}
	return append(edits(policy+" = "+declared, "AGENTS.md = "+text), more...)
}

func contextDocument(dir, id string, changes ...string) string {
	text := strings.Replace(original(top), "children:\n  require_contract: false\n", "", 1)
	return dir + "/README.md = " + strings.NewReplacer(append(changes, "id: top", "id: "+id)...).Replace(text)
}

func TestRules(t *testing.T) {
	enforce := func(wiring string) string {
		entry := "  - name: gate\n    path: bin/check\n    args: [all]\n    wired_by: " + wiring
		return policy + " | profiles: | enforcement:\n" + entry + "\nprofiles:"
	}
	vendored := strings.Replace(original(".ai/rules/small.md"), "id: small", "id: pinned", 1)
	vendorManifest := "rules:\n  - {file: a.md, sha256: " + hash(vendored) + "}\n" +
		"  - {file: b.md, sha256: 00}\n  - {file: c.md, sha256: " + hash("") + "}\n"
	successor := strings.NewReplacer("adr-0001", "adr-0002\nsupersedes: adr-0001", "## Decision\n", "")
	const questions = "<!--\n- [x]\n-->\n- [unresolved] t — Why? (2026-05-01)\n" +
		"- [resolved 2026-05-02] Why?\n- [resolved 2026-05-02] t — So.\n"
	prepare := func(b *sandbox.Box) {
		b.Unpack(cleanFiles)
		b.Git("init", "--quiet")
	}
	sandbox.Rules(t, layer.Source(), prepare, []sandbox.Case{
		{Name: "broken file is a target", Edits: edits(first + " = id: A\n  x\n\ty: [\n"), Want: "L-01 A.yaml:3"},
		{
			Name: "absent and unknown", Want: "L-01 policy.yaml:1, L-01 small.md:1",
			Edits: edits(".ai/rules/small.md | class: advisory\n | ", policy+" | version: 1 | version: 2"),
		},
		{
			Name: "mistyped", Want: "L-02 B.yaml:5", Fixed: "x\ndepends_on: [A]",
			Edits: edits(second + " | depends_on | novel_key: x\ndepend_on"),
		},
		{Name: "section", Edits: edits("rm .ai/profiles"), Want: "L-03 manifest.yaml:6"},
		{
			Name: "local tracked", Want: "L-03 manifest.yaml:3", Fixed: "bin/\n.ai/local/",
			Edits: edits(".gitignore = bin/"),
		},
		{
			Name: "names", Want: "L-04 0001-queue.md:3, L-04 twin.md:2",
			Edits: edits(
				".ai/adrs/0001-queue.md | adr-0001 | adr-0002",
				".ai/rules/twin.md = "+original(".ai/rules/small.md"),
			),
		},
		{
			Name: "references", Want: "L-05 B.yaml:4, L-05 SKILL.md:7, L-05 SKILL.md:7, L-05 policy.yaml:5",
			Edits: edits(
				second+" | [A] | [Z]",
				policy+" | : quick | : slow",
				".ai/skills/ship/SKILL.md | status | related: [sail, test:gone.sh]\nstatus",
			),
		},
		{
			Name: "cycle of one", Want: "L-06 small.md:8",
			Edits: edits(".ai/rules/small.md | class | depends_on: [small@1]\nclass"),
		},
		{
			Name: "stored status", Want: "L-07 A.yaml:4", Fixed: "send\nscope",
			Edits: edits(first + " | scope | status: done\nscope"),
		},
		{
			Name: "uncheckable", Want: "L-08 A.yaml:6",
			Edits: edits(first+" | [make test] | []", second+" | validation: [make test] | cancelled: true"),
		},
		{Name: "too early", Edits: edits(second + " | title | started_at: 2026-05-01\ntitle"), Want: "L-09 B.yaml:5"},
		{
			Name: "false seal", Want: "L-09 A.yaml:3",
			Edits: edits(first + " | title | started_at: 2026-05-01\nstarted_event: sha256:00\ntitle"),
		},
		{
			Name: "gated", Want: "L-09 A.yaml:2, L-10 M0.yaml:1",
			Edits: edits(
				".ai/project/milestones/M1.yaml | title | depends_on: [M0]\ntitle",
				".ai/project/milestones/M0.yaml = id: M0\ntitle: Zero\n",
				first+" | title | verified_at: 2026-05-01\ntitle",
			),
		},
		{
			Name: "hygiene", Want: "L-10 A.yaml:3, L-10 B.yaml:4",
			Edits: edits(second+" | [A] | [A, A]", first+" | title | completed_at: 2026-05-01\ntitle"),
		},
		{
			Name: "overlap", Want: "L-11 B.yaml:4",
			Edits: edits(second + " | depends_on: [A] | scope: [lib/stores, lib/]"),
		},
		{Name: "fresh", Edits: projected("file", "See [it](.ai/policy.yaml).\n")},
		{Name: "fresh region", Edits: projected("region", "a\nb\nc\n")},
		{Name: "count", Edits: projected("region", "a\nAll 12 skills.\n"), Want: "L-25 AGENTS.md:4"},
		{Name: "no count", Edits: projected("file", "The v2 rules, 3 filesystems.\n")},
		{Name: "own rules", Edits: projected("file", "- **Be brief.**\n### Rules\n"), Want: "L-25 AGENTS.md:2"},
		{
			Name: "leads nowhere", Want: "L-25 AGENTS.md:2",
			Edits: projected("region", "a\n", "AGENTS.md | .ai/README.md | more"),
		},
		{Name: "edited count", Edits: projected("file", "a\n", "AGENTS.md | \na | \n2 apps"), Want: "L-12 AGENTS.md:1"},
		{Name: "hand edit", Edits: projected("file", "a\n", "AGENTS.md | \na | \nb"), Want: "L-12 AGENTS.md:1"},
		{Name: "unclosed", Edits: projected("region", "a\n", "AGENTS.md | :end | :fin"), Want: "L-12 AGENTS.md:2"},
		{Name: "missing", Edits: projected("file", "a\n", "rm AGENTS.md"), Want: "L-12 policy.yaml:7"},
		{
			Name: "behind", Want: "L-13 AGENTS.md:1",
			Edits: projected("file", "a\n", ".ai/profiles/quick.yaml | quick | quick\ncapability: fast"),
		},
		{
			Name: "budget and link", Want: "L-14 AGENTS.md:4, L-14 AGENTS.md:6",
			Edits: projected("region", "a\n[b](gone.md)\nc\nd\n"),
		},
		{
			Name: "commented out", Want: "L-15 policy.yaml:5",
			Edits: edits(enforce("ci:ci.sh"), "ci.sh = # bin/check all\nbin/check some\n"),
		},
		{
			Name: "other words", Want: "L-15 policy.yaml:5",
			Edits: edits(enforce("ci:ci.sh"), "ci.sh = git checkout allies\ntrue;#bin/check all\n"),
		},
		{
			Name:  "no comment",
			Edits: edits(enforce("ci:ci.sh"), "ci.sh = # first \\\necho \"a # b\"; \"$ROOT/bin/check\" all\n"),
		},
		{Name: "list for a text", Edits: edits(first + " | M1 | [M1]"), Want: "L-01 A.yaml:2"},
		{
			Name: "local partly ignored", Want: "L-03 manifest.yaml:3", Fixed: "state/\n.ai/local/",
			Edits: edits(".gitignore = .ai/local/state/\n"),
		},
		{Name: "local taken back in", Edits: edits(".ai/.gitignore = !local/\n"), Want: "L-03 manifest.yaml:3"},
		{
			Name: "vendored loosely", Want: "L-01 manifest.yaml:2, L-16 b.txt:0",
			Edits: edits(
				".ai/rules/vendor/p/manifest.yaml = rules:\n  - {sha256: 00}\n",
				".ai/rules/vendor/p/b.txt = b",
			),
		},
		{Name: "no hook", Edits: edits(enforce("git-hook:pre-push")), Want: "L-15 policy.yaml:5"},
		{
			Name: "map for a dependency", Want: "L-05 B.yaml:5, L-05 B.yaml:7",
			Edits: edits(second + " | [A] | \n  - A: first\n    why: x\n  - [A]"),
		},
		{Name: "map for evidence", Edits: edits(first + " | [tests] | [{tests: all}]"), Want: "L-01 A.yaml:7"},
		{
			Name: "vendored", Want: "L-16 c.md:0, L-16 d.md:0, L-16 manifest.yaml:3",
			Edits: edits(
				".ai/rules/vendor/p/manifest.yaml = "+vendorManifest,
				".ai/rules/vendor/p/a.md = "+vendored,
				".ai/rules/vendor/p/c.md = c",
				".ai/rules/vendor/p/d.md = d",
			),
		},
		{
			Name: "owed", Want: "L-17 ship:0",
			Edits: edits(
				contextDocument(".ai/skills", "skills", "order: 10", "order: 1\nchildren: {require_contract: true}"),
			),
		},
		{Name: "no contract", Edits: edits(".ai/prompts/README.md = {{NOT_A_PROMPT}}"), Want: "L-17 README.md:1"},
		{
			Name: "final", Want: "L-17 README.md:11",
			Edits: edits(
				top+" | extend | final",
				contextDocument(".ai/rules", "rules", "extend", "replace\nsupersedes: [top]"),
			),
		},
		{
			Name: "one-sided", Want: "L-18 0002-b.md:1, L-18 0002-b.md:4",
			Edits: edits(
				".ai/adrs/0002-b.md = " + successor.Replace(original(decision)),
			),
		},
		{
			Name: "tokens", Want: "L-19 ask.md:5, L-19 ask.md:5",
			Edits: edits(".ai/prompts/ask.md | {{TASK}} | {{TSAK}} {{HANDOVER}}"),
		},
		{Name: "bare record", Want: "L-21 c.md:1", Edits: edits(".ai/local/state/checkpoints/c.md = Text.")},
		{
			Name: "incomplete records", Want: "L-21 b.md:1, L-21 c.md:1, L-21 d.md:1",
			Edits: edits(
				".ai/local/state/handovers/a.md = ---\nschema_version: 1\ncreated_at: 2026-05-01\nhead: NONE\n---\n",
				".ai/local/state/handovers/b.md = ---\ncreated_at: 2026-05-01\nhead: NONE\n---\n",
				".ai/local/state/handovers/c.md = ---\nschema_version: 1\nhead: NONE\n---\n",
				".ai/local/state/handovers/d.md = ---\nschema_version: 1\ncreated_at: 2026-05-01\n---\n",
			),
		},
		{
			Name: "incomplete decision", Want: "L-21 decisions.md:4",
			Edits: edits(".ai/local/state/decisions.md = <!--\n## Sample\n-->\n## 2026-05-01 — Queue\nTask: none\n"),
		},
		{Name: "event", Want: "L-22 ledger.jsonl:1", Edits: edits(ledgerFile + " = " + events("plan.done"))},
		{
			Name: "long ledger", Want: "L-23 ledger.jsonl:0", Fixed: "plan_start",
			Edits: edits(
				withCap("ledger: {retention_max_lines: 2}"),
				ledgerFile+" = "+events("plan_start", "plan_verify", "plan_done"),
			),
		},
		{
			Name: "roadmap", Want: "L-24 README.md:3",
			Edits: edits(milestoneWith("M1", "version: 1"), "README.md = ## Roadmap\n| 1 | A |\n| 2 | B |\n"),
		},
		{
			Name: "state", Want: "L-20 ledger.jsonl:2, L-20 ledger.jsonl:3, L-20 open-questions.md:5",
			Edits: edits(
				".ai/local/state/ledger.jsonl = {\"ts\":1,\"event\":\"task.gate\"}\n{\"ts\":1}\n[]\n",
				".ai/local/state/open-questions.md = "+questions,
			),
		},
	}, "L-26")
}

func TestContextOfAPath(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(
		contextDocument(".ai/rules", "rules", "order: 10", "order: 1\ntracks: [\"lib/*.go\"]"),
		contextDocument(".ai/rules/old", "old", "active", "deprecated"),
		contextDocument(".ai/skills", "skills", "subtree", "directory", `"*"`, "codex"),
		contextDocument(".ai/adrs", "adrs", "subtree", "explicit\npaths: [.gitignore]"),
		".ai/adrs/README.md | extend | replace\nsupersedes: top",
	)
	for path, want := range map[string]string{
		"main.go": "[top] []", "lib/deep/new.go": "[top rules] []", ".ai/rules/old/new/x.md": "[top rules] [old]",
		".ai/skills/README.md": "[top] [skills]", ".ai/skills/ship": "[top] []", ".gitignore": "[adrs] [top]",
	} {
		context, err := layer.ContextOf(b.Open().View(layer.Name, b.Dir), b.Abs(path), layer.Reader{Provider: "claude"})
		b.Must(err)
		ids := func(documents []layer.ContextDocument) (ids []string) {
			for _, document := range documents {
				ids = append(ids, document.ID)
			}
			return ids
		}
		if got := fmt.Sprint(ids(context.Documents), ids(context.Excluded)); got != want {
			t.Errorf("%s has %s, want %s", path, got, want)
		}
	}
}

func TestTracksMatchAsGitsPathspecsDo(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Write("store/write.go", "")
	b.Commit()
	for _, pathspec := range []string{
		"store", "store/", "*.go", "store/[!a]*.go", ":(icase)STORE", ":!docs", ":!store", "st?re", "*re",
		":(glob)*", ":(glob)**/*.go", ":(literal)*",
	} {
		b.Edit(contextDocument(".ai/rules", "rules", "order: 10", "order: 1\ntracks: [\""+pathspec+"\"]"))
		context, err := layer.ContextOf(b.Open().View(layer.Name, b.Dir), b.Abs("store/write.go"), layer.Reader{})
		b.Must(err)
		want := strings.Contains(b.Git("ls-files", "--", pathspec), "store/write.go")
		if got := len(context.Documents) == 2; got != want {
			t.Errorf("%s matches: %v, but for git: %v", pathspec, got, want)
		}
	}
}
