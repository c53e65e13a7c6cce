package vault_test

import (
	"testing"

	"brainwatch/checks/vault"
	"brainwatch/internal/sandbox"
)

const (
	problem     = "v/briefs/loss.md"
	design      = "v/briefs/backoff.md"
	decision    = "v/decisions/retry.md"
	arc         = "v/arcs/outage.md"
	inquiry     = "v/inquiries/letters/inquiry.md"
	exploration = "v/inquiries/letters/explorations/keep.md"
	synthesis   = "v/inquiries/letters/synthesis.md"
)

func file(id, kind, status, keys string) string {
	head := "id: " + id + "\ntype: " + kind + "\nstatus: " + status + "\ncreated: 2026-05-25\n"
	return "---\n" + head + keys + "---\n\n# About " + id + "\n"
}

func prepare(b *sandbox.Box) {
	b.Write("v/SCHEMA.md", "---\nid: schema\ntype: schema\nversion: 1\n---\n")
	b.Write("v/briefs/README.md", "No artifact.")
	b.Write("v/scopes/net.md", file("net", "scope", "active", ""))
	b.Write(arc, file("outage", "arc", "open", "scopes: [net]\n"))
	b.Write(problem, file("loss", "problem-brief", "accepted", "arc: outage\nscopes: net\n"))
	b.Write(design, file("backoff", "design-brief", "proposed", "frames: \"[[loss]]\"\n"))
	b.Write(decision, file("retry", "decision", "draft", "derived_from: [backoff]\n"))
	b.Write(inquiry, file("letters", "inquiry", "open", "arc: outage\nparticipants: [theo, june]\n"))
	b.Write(exploration, file("keep", "exploration", "submitted", "inquiry: letters\nauthor: theo\n")+"Zebra.\n")
}

func clean(t sandbox.T) *sandbox.Box {
	b := sandbox.New(t, "")
	prepare(b)
	return b
}

func edits(edits ...string) []string { return edits }

func TestRules(t *testing.T) {
	sandbox.Rules(t, vault.Source(), prepare, []sandbox.Case{
		{Name: "bare file is a target", Edits: edits(problem + " = # Loss\n"), Want: "K-01 loss.md:0"},
		{
			Name:  "needs quotes",
			Edits: edits(problem + " | arc: | note: a: b\narc:"),
			Want:  "K-01 loss.md:6",
			Fixed: `note: "a: b"`,
		},
		{
			Name:  "two need quotes",
			Edits: edits(problem + " | arc: | note: a: b\nauthor: @mira\narc:"),
			Want:  "K-01 loss.md:6",
			Fixed: `author: "@mira"`,
		},
		{
			Name:  "list for a text",
			Edits: edits(problem+" | accepted | [accepted, draft]", arc+" | 2026-05-25 | [1]"),
			Want:  "K-03 loss.md:4, K-08 outage.md:5",
		},
		{
			Name:  "list of one status",
			Edits: edits(problem + " | accepted | [accepted]"),
			Want:  "K-03 loss.md:4",
			Fixed: "status: accepted",
		},
		{Name: "exploration named like an arc", Edits: edits(exploration + " | id: keep | id: outage\narc: outage")},
		{
			Name: "ambiguous exploration",
			Edits: edits(
				"v/inquiries/b/explorations/keep.md = "+file("keep", "exploration", "draft", "inquiry: b\n"),
				"v/inquiries/b/inquiry.md = "+file("b", "inquiry", "open", ""),
				design+" | frames | cites: keep\nframes",
			),
			Want: "K-05 backoff.md:6",
		},
		{
			Name:  "unreadable successor",
			Edits: edits(design+" | proposed | superseded", "v/briefs/z.md = ---\nsupersedes: backoff\n"),
			Want:  "K-01 z.md:1",
		},
		{Name: "unreadable schema", Edits: edits("v/SCHEMA.md = ---\nversion: 2\n"), Want: "K-01 SCHEMA.md:1"},
		{
			Name:  "node_modules among the briefs",
			Edits: edits("v/briefs/node_modules/q.md = q", "v/node_modules/r.md = "+file("loss", "claim", "", "")),
			Want:  "K-01 q.md:0",
		},
		{Name: "no id", Edits: edits(inquiry + " | id: letters\n | "), Want: "K-02 inquiry.md:1", Fixed: "id: letters"},
		{
			Name:  "none",
			Edits: edits(design+" | \"[[loss]]\" | none", decision+" | [backoff] | none"),
			Want:  "K-02 retry.md:1",
		},
		{
			Name:  "type",
			Edits: edits(problem + " | problem-brief | Problem_brief"),
			Want:  "K-03 loss.md:3",
			Fixed: "type: problem-brief",
		},
		{Name: "repeated id", Edits: edits("v/notes/z.md = " + file("loss", "claim", "x", "")), Want: "K-04 z.md:2"},
		{
			Name: "exploration ids are local",
			Edits: edits(
				"v/inquiries/b/inquiry.md = "+file("b", "inquiry", "open", "relates_to: letters/keep\n"),
				"v/inquiries/b/explorations/keep.md = "+file("keep", "exploration", "draft", "inquiry: b\n"),
			),
		},
		{
			Name:  "dangling",
			Edits: edits(design + " | [[loss]] | [[los]]"),
			Want:  "K-05 backoff.md:6",
			Fixed: `frames: "[[loss]]"`,
		},
		{
			Name:  "map for an id",
			Edits: edits(decision + " | [backoff] | \n  - backoff: the second\n  - [a, b]\ncites: {x: y}"),
			Want:  "K-05 retry.md:7, K-05 retry.md:8, K-05 retry.md:9",
		},
		{
			Name:  "two wiki links",
			Edits: edits(arc + " | scopes | cites: [[loss]], [[retry]]\nscopes"),
			Want:  "K-01 outage.md:6",
			Fixed: `cites: ["[[loss]]", "[[retry]]"]`,
		},
		{Name: "unquoted wiki link", Edits: edits(design + " | \"[[loss]]\" | [[loss]]")},
		{
			Name:  "wrong target",
			Edits: edits(decision + " | [backoff] | [loss]\nsupersedes: retry"),
			Want:  "K-06 retry.md:6, K-06 retry.md:7",
		},
		{
			Name: "cycle",
			Edits: edits(
				design+" | frames | depends_on: retry\nframes", decision+" | derived | depends_on: backoff\nderived",
			),
			Want: "K-07 backoff.md:6",
		},
		{Name: "date", Edits: edits(arc + " | scopes | closed: soon\nscopes"), Want: "K-08 outage.md:6"},
		{Name: "closed too early", Edits: edits(arc + " | open | closed"), Want: "K-09 outage.md:4"},
		{
			Name:  "design superseded later",
			Edits: edits(decision+" | draft | accepted", design+" | proposed | superseded"),
			Want:  "K-11 backoff.md:4",
		},
		{
			Name:  "uncited",
			Edits: edits(synthesis + " = " + file("sum", "synthesis", "draft", "inquiry: letters\ncites: none\n")),
			Want:  "K-10 synthesis.md:7",
			Fixed: "cites: [keep]",
		},
		{Name: "version", Edits: edits("v/SCHEMA.md | version: 1 | version: 2"), Want: "K-12 SCHEMA.md:4"},
	})
}
