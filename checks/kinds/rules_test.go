package kinds_test

import (
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/kinds"
	"brainwatch/internal/sandbox"
)

const (
	declarationFile = ".brainwatch/config.yaml"
	rfcSchemaFile   = "docs/rfcs/schema.json"
	pollRFC         = "docs/rfcs/RFC-001.md"
	queueRFC        = "docs/rfcs/RFC-002.md"
)

const twoRFCsAndANote = `
-- .brainwatch/config.yaml --
kinds:
  rfc:
    files: docs/rfcs/**/*.md
    schema: docs/rfcs/schema.json
    id: id
    references:
      depends_on: {to: rfc, acyclic: true}
      supersedes: {to: rfc, acyclic: true}
      see: {to: [rfc, note]}
    status:
      moves:
        draft: [review]
        review: [accepted]
      gates:
        accepted: {depends_on: [accepted]}
    template: docs/rfcs/template.md
  note:
    files: [notes/**/*.md, docs/**/*.md]
-- docs/rfcs/schema.json --
{"required": ["area", "status"], "properties": {
  "area": {"enum": ["storage", "network"]}, "status": {"type": "string"},
  "supersedes": {"type": "string"}, "tags": {"items": {"enum": ["urgent", "later"]}}}}
-- docs/rfcs/RFC-001.md --
---
id: RFC-001
status: draft
area: network
depends_on: []
---
# Poll for jobs
-- docs/rfcs/RFC-002.md --
---
id: RFC-002
status: review
area: storage
depends_on: [RFC-001]
title: "Jobs: a queue"
---
See [polling](RFC-001.md).
-- docs/rfcs/template.md --
No frontmatter.
-- docs/rfcs/README.md --
No frontmatter.
-- notes/benchmarks.md --
# Benchmarks
`

func ruleCases() []sandbox.Case {
	const poll, queue = " RFC-001.md:", " RFC-002.md:"
	var cases []sandbox.Case
	add := func(name, want, fixed string, edits ...string) {
		cases = append(cases, sandbox.Case{Name: name, Edits: edits, Want: want, Fixed: fixed})
	}
	inPoll := func(old, text string) string { return pollRFC + " | " + old + " | " + text }
	inQueue := func(old, text string) string { return queueRFC + " | " + old + " | " + text }
	key := func(line string) string { return inQueue("title:", line+"\ntitle:") }
	accept, closeCircle := inQueue("review", "accepted"), inPoll("[]", "[RFC-002]")

	add("unquoted, and still a target", "S-01"+poll+"4", `"a: b"`, inPoll("area:", "title: a: b\narea:"))
	add("no frontmatter", "S-01 loose.md:0", "", "docs/rfcs/loose.md = [a](b.md)", key("supersedes: loose"))
	add("ignored by git", "", "", ".gitignore = loose.md\n", "docs/rfcs/loose.md = a")
	add("another source's", "", "", "docs/rfcs/AGENTS.md = Be brief.")

	add("enum", "S-02"+queue+"4", "area: storage", inQueue("storage", "stroage"))
	add("enum in a list", "S-02"+queue+"6", "[later, urgent]", key("tags: [later, urgnet]"))
	add("null is missing", "S-02"+queue+"1", "", inQueue("area: storage", "area:"))
	add("no status, said once", "S-02"+queue+"1", "", inQueue("status: review", "state: review"))
	add("no id", "S-02"+poll+"1", "", inPoll("id: RFC-001", "name: poll"))
	add("a list as the id", "S-02"+poll+"2", "", inPoll("id: RFC-001", "id: [a, b]"))
	add("saved schema", "S-02"+poll+"4", "", rfcSchemaFile+" | network | transport")
	add("saved declaration", "S-06"+poll+"3", "", declarationFile+" | draft: | sketched:")

	add("id twice", "S-03 z.md:2", "", "docs/rfcs/z.md = ---\nid: RFC-001\nstatus: draft\narea: network\n---\n")
	add("name twice", "S-03 benchmarks.md:0", "", "notes/old/benchmarks.md = a")
	add("id in two kinds", "", "", "notes/RFC-001.md = a")

	add("spellings of an id", "", "", key(`see: [rfc-001, "[[benchmarks|numbers]]", [[RFC-001#top]], "", null]`))
	add("mistyped id", "S-04"+queue+"6", "see: benchmarks\n", key("see: benchmraks"))
	add("mistyped wiki link", "S-04"+queue+"6", `"[[benchmarks|a]]"`, key(`see: ["[[benchmraks|a]]"]`))
	add("mistyped bare wiki link", "S-04"+queue+"6", "see: [[benchmarks]]\n", key("see: [[benchmraks]]"))
	add("two ids are near", "S-04"+queue+"5", "", inQueue("[RFC-001]", "[RFC-009, RFC-009]"))
	add("only its own id is near", "S-04"+queue+"5", "", "rm "+pollRFC, inQueue("(RFC-001.md)", ""))
	add("another kind", "S-04"+queue+"6", "", key("supersedes: benchmarks"))
	add("a map, and no S-02", "S-04"+queue+"6", "", key("supersedes: {id: RFC-001}"))
	add("case fits two", "S-04"+queue+"6", "", "notes/a/Plan.md = a", "notes/b/PLAN.md = a", key("see: plan"))

	add("cycle", "S-05"+poll+"5", "", closeCircle)
	add("cycle of one", "S-05"+queue+"6", "", key("supersedes: RFC-002"))
	add("a circle of two keys", "", "", inPoll("depends_on: []", "supersedes: RFC-002"))
	add("a cycle in each key", "S-05"+poll+"5, S-05"+queue+"6", "", closeCircle, key("supersedes: RFC-002"))
	add("a cycle that is allowed", "", "", key("see: RFC-002"))

	add("status", "S-06"+queue+"3", "status: review", inQueue("review", "reviw"))
	add("a list as the status, and no S-02", "S-06"+queue+"3", "", inQueue("review", "[review]"))
	add("gate", "S-07"+queue+"3", "", accept)
	add("gate met in another case", "", "", accept, inPoll("draft", "Accepted"))
	add("gate on an unknown status", "S-06"+poll+"3", "", accept, inPoll("draft", "someday"))
	add("gate on an unreadable file", "S-01"+poll+"0", "", accept, pollRFC+" = a")
	add("gate on nothing", "S-04"+queue+"5", "", accept, inQueue("[RFC-001]", "[unheard-of]"))

	add("link", "S-08"+queue+"8", "", inQueue("(RFC-001.md)", "(../../jobs/poll.go) `[a](b.md)`"))
	add("definition", "S-08 benchmarks.md:3", "", "notes/benchmarks.md = [a]\n\n[a]: gone.png\n")
	return cases
}

func TestRules(t *testing.T) {
	t.Parallel()
	sandbox.Rules(t, kinds.Source(), func(b *sandbox.Box) { b.Unpack(twoRFCsAndANote) }, ruleCases())
}

func TestEachRuleHasAnExample(t *testing.T) {
	t.Parallel()
	sandbox.Examples(t, kinds.Source(), func(b *sandbox.Box, _ checks.Rule) { b.Unpack(twoRFCsAndANote) })
}
