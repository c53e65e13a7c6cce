package layer_test

import (
	"regexp"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/internal/sandbox"
)

// sections matches where the clean layer names its sections, which the examples have in their usual places.
var sections = regexp.MustCompile(`(\.ai/|: )(policy|profiles|rules|prompts|skills|adrs|project)\b`)

func TestExamples(t *testing.T) {
	sandbox.Examples(t, layer.Source(), func(b *sandbox.Box, rule checks.Rule) {
		const policy, profile = ".ai/repo/policy.yaml", ".ai/repo/profiles/quick.yaml"
		b.Unpack(sections.ReplaceAllString(cleanFiles, "${1}repo/$2"))
		b.Edit(profile+" = name: quick\ncapability: fast\n", policy+" | lines: 3 | lines: 150")
		switch example := rule.Example; rule.Code {
		case "L-03":
			b.Git("init", "--quiet")
			b.Write(example.File, example.Right)
		case "L-09", "L-11":
			b.Edit(example.File + " | depends_on: [A] | " + example.Right)
		case "L-12", "L-13", "L-14":
			const content = "# Agents\nKeep commits small.\n"
			b.Write(policy, b.Read(policy)+"projections:\n  - {target: AGENTS.md, mode: region, always_loaded: true}\n")
			stamp := hash(b.Read(policy) + b.Read(profile))[:12] + " " + hash(content)[:16]
			b.Write("AGENTS.md", "<!-- majordomus:begin "+stamp+" -->\n"+content+"<!-- majordomus:end -->\n")
		case "L-25":
			b.Write(policy, b.Read(policy)+"projections:\n  - {target: AGENTS.md, always_loaded: true}\n")
		case "L-15":
			b.Write(policy, b.Read(policy)+"enforcement:\n  - {name: gate, path: bin/check, wired_by: ci:ci.sh}\n")
		case "L-26":
			b.Unpack(declaredFiles)
			b.Edit(namesKnowledge)
		case "L-23":
			b.Write(policy, b.Read(policy)+example.Right+"\n")
			b.Write(".ai/local/state/ledger.jsonl", events("task.started", "task.checkpoint", "task.finished"))
		case "L-24":
			b.Edit(".ai/repo/project/milestones/M1.yaml | title: | version: 0.1\ntitle:")
		case "L-16":
			listing := "rules:\n  - {file: small.md, sha256: " + hash(example.Right+"\n") + "}\n"
			b.Write(".ai/repo/rules/vendor/base/manifest.yaml", listing)
		}
	})
}
