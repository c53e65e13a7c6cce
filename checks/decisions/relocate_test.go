package decisions_test

import (
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func renumber(name, number string) job {
	return func(b *sandbox.Box) workspace.Job {
		ref := refOf(b, name)
		values := checks.Values{decisions.NumberInput: number}
		return workspace.Act(ref.Source, ref.Root, decisions.RenumberAction(ref), values)
	}
}

func rename(name, to string) job {
	return func(b *sandbox.Box) workspace.Job { return workspace.Move(refOf(b, name), to) }
}

func TestReferencesFollowARecord(t *testing.T) {
	log := func(more ...string) []string {
		return append(edits(oldFile+" = # ADR-001: Poll\nStatus: Draft\n", newFile+" = Status: Draft\n"), more...)
	}
	renumbered := func(more ...string) []string {
		return append(edits(oldFile+" | 001 | 003", "mv "+oldFile+" adr/0003-poll.md"), more...)
	}
	verifyWrites(t, []write{{
		name: "links, but no bare number", job: renumber("1", ""),
		before: log("README.md = [a](adr/0001-poll.md#why) [b](/adr/0001-poll.html)\nADR-1\n"),
		after:  renumbered("README.md = [a](adr/0003-poll.md#why) [b](/adr/0003-poll.html)\nADR-1\n"),
	}, {
		name: "ids in relations of any log", job: renumber("0001-poll", ""),
		before: log(newFile+" = ---\nsupersedes: [0001-poll]\n---\n",
			"app/adr/a.md = Status: Draft\nAmends 0001-poll\n"),
		after: renumbered(newFile+" | 0001 | 0003", "app/adr/a.md | 0001 | 0003"),
	}, {
		name: "a translation", job: renumber("1", ""),
		before: log("adr/0001-poll.fr.md = # 1. Sonder\n"),
		after:  renumbered("rm adr/0001-poll.fr.md", "adr/0003-poll.fr.md = # 3. Sonder\n"),
	}, {
		name: "a number used twice", job: renumber("0001-poll", ""),
		before: log("adr/0001-a.md = # 1. A\n"), after: renumbered(),
	}, {
		name: "keys that repeat the number", job: renumber("1", "12"),
		before: edits("adr/rfc-1-a.md = ---\nid: rfc-1\ntitle: 1. A\nstatus: draft\n---\n# 1. A\n"),
		after: edits("rm adr/rfc-1-a.md",
			"adr/rfc-12-a.md = ---\nid: rfc-12\ntitle: 12. A\nstatus: draft\n---\n# 12. A\n"),
	}, {
		name: "other words", job: rename("1", "0001-ask"),
		before: log(newFile + " | Draft | Draft\nAmends 1 and [it](0001-poll.md)"),
		after:  edits("mv "+oldFile+" adr/0001-ask.md", newFile+" | poll | ask"),
	},
		{name: "a taken number", before: log(), job: renumber("1", "2"), refusal: "already that of 0002-queue.md"},
		{name: "a taken number in an id", before: log(), job: rename("1", "0002-a"), refusal: "already that of"},
		{name: "no number", before: log(), job: renumber("1", "-4"), refusal: "no number"},
		{name: "no record", before: log(), job: rename("1", "README"), refusal: "would be no record"},
		{name: "unnumbered", before: log("adr/a.md = a\n"), job: renumber("a", ""), refusal: "no number of its own"},
	})
}
