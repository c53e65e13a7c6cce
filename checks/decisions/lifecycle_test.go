package decisions_test

import (
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const oldFile, newFile = "adr/0001-poll.md", "adr/0002-queue.md"

func moveTo(name, state, successor string) job {
	return func(b *sandbox.Box) workspace.Job {
		request := checks.Request{To: state, Values: checks.Values{checks.SuccessorInput: successor}}
		return workspace.Transition(refOf(b, name), request)
	}
}

func TestAMoveChangesOnlyTheStatus(t *testing.T) {
	var writes []write
	accept := func(name, was, is string) {
		writes = append(writes, write{
			name: name, job: moveTo("1", "accepted", ""),
			before: edits(oldFile + " = " + was), after: edits(oldFile + " = " + is),
		})
	}
	accept("section", "## Status\n\nProposed on Monday\n\nProposed\n", "## Status\n\nAccepted on Monday\n\nProposed\n")
	accept("list", "* Status: draft <!-- draft -->\n", "* Status: accepted <!-- draft -->\n")
	accept("line", "**Status:** _PENDING_, phase 1\n", "**Status:** _ACCEPTED_, phase 1\n")
	accept("frontmatter", "---\nstatus: 'proposed' # why\n---\n", "---\nstatus: 'accepted' # why\n---\n")
	accept("every place", "---\nstatus: draft\n---\n## Status\nDraft",
		"---\nstatus: accepted\n---\n## Status\nAccepted")
	accept("another status goes whole", "Status: **In review**\n", "Status: **Accepted**\n")
	accept("a fence is no status", "```\nStatus: draft\n```\nStatus: draft\n",
		"```\nStatus: draft\n```\nStatus: accepted\n")
	accept("an empty section", "## Status\n\n## Context\n", "## Status\n\nAccepted\n\n## Context\n")
	verifyWrites(t, writes)
}

func TestARecordWithoutAStatusGetsThatOfItsLog(t *testing.T) {
	var writes []write
	for neighbour, want := range map[string]string{
		"## Status\n\nAccepted\n":      "# Poll\n\n## Status\n\nRejected\n\n## Context\n",
		"* Status: accepted\n":         "# Poll\n\n* Status: rejected\n\n## Context\n",
		"**Status**: Accepted\n":       "# Poll\n\n**Status**: Rejected\n\n## Context\n",
		"---\nstatus: accepted\n---\n": "---\nstatus: rejected\n---\n# Poll\n\n## Context\n",
	} {
		writes = append(writes, write{
			name: neighbour, job: moveTo("1", "rejected", ""),
			before: edits(oldFile+" = # Poll\n\n## Context\n", newFile+" = "+neighbour),
			after:  edits(oldFile + " = " + want),
		})
	}
	verifyWrites(t, writes)
}

func TestEachSideOfASupersessionIsInItsOwnDialect(t *testing.T) {
	type side struct{ text, superseded, superseding string }
	dialects := map[string]side{
		"section": {
			"# Jobs\n\n## Status\n\nAccepted\n\n## Context\n",
			"Accepted | Superseded by [Jobs](0002-queue.md)",
			"Accepted | Accepted\n\nSupersedes [Jobs](0001-poll.md)",
		},
		"list": {
			"# Jobs\n\n* Status: accepted\n\n## Context\n",
			"accepted | superseded by [ADR-0002](0002-queue.md)",
			"Context\n | Context\n\n## Links\n\n* Supersedes [0001-poll](0001-poll.md)\n",
		},
		"line": {
			"# Jobs\n\n**Status:** Accepted (May)\n**Date:** 2026-05\n",
			"Accepted | Superseded by [ADR-0002](0002-queue.md)",
			"(May) | (May)\n**Supersedes:** [ADR-0001](0001-poll.md)",
		},
		"MADR 3": {
			"---\nstatus: accepted\n---\n# Jobs\n",
			`accepted | "superseded by [ADR-0002](0002-queue.md)"`,
			"accepted | accepted\nsupersedes: [\"0001\"]",
		},
		"MADR 4": {
			"---\nstatus: accepted\ndecision-makers: ops\n---\n# Jobs\n",
			`accepted | "superseded by ADR-0002"`,
			"ops | ops\nsupersedes: [\"0001\"]",
		},
	}
	var writes []write
	for oldName, older := range dialects {
		for newName, newer := range dialects {
			writes = append(writes, write{
				name: oldName + " by " + newName, job: moveTo("1", "superseded", "ADR-2"),
				before: edits(oldFile+" = "+older.text, newFile+" = "+newer.text),
				after:  edits(oldFile+" | "+older.superseded, newFile+" | "+newer.superseding),
			})
		}
	}
	verifyWrites(t, writes)
}

func TestSupersession(t *testing.T) {
	const (
		accepted = " = Status: Accepted\n"
		marked   = oldFile + " | Accepted | Superseded by [ADR-0002](0002-queue.md)"
		drafted  = newFile + " = Status: Draft\nSupersedes: ADR-1"
	)
	supersede, accept := moveTo("1", "superseded", "2"), moveTo("2", "accepted", "")
	acceptProposals := func(b *sandbox.Box) workspace.Job {
		return workspace.Accept(b.Open().State().Proposals(nil)...)
	}
	verifyWrites(t, []write{{
		name: "no relation is added twice", job: supersede,
		before: edits(oldFile+accepted+"Superseded by 2\n", newFile+accepted+"Supersedes 1\n"),
		after:  edits(oldFile + " | Accepted | Superseded"),
	}, {
		name: "a log with superseded_by", job: supersede,
		before: edits(oldFile+" = ---\nstatus: accepted\n---\n",
			newFile+" = ---\nstatus: accepted\nsuperseded_by:\nsupersedes:\n  - \"0003\"\n---\n",
			"adr/0003-a.md = a\n"),
		after: edits(oldFile+" | accepted | superseded\nsuperseded_by: [\"0002\"]",
			newFile+" | \"0003\" | \"0003\"\n  - \"0001\""),
	}, {
		name: "a list of links", job: supersede,
		before: edits(oldFile+accepted, newFile+" = - Status: accepted\n\n## Links\n\n* one\n  two\n\n## Notes\n"),
		after:  edits(marked, newFile+" | two | two\n* Supersedes [0001-poll](0001-poll.md)"),
	}, {
		name: "another log", job: moveTo(oldFile, "superseded", "app/adr/1-a.md"),
		before: edits(oldFile+accepted, "app/adr/1-a.md"+accepted),
		after: edits(oldFile+" | Accepted | Superseded by [1-a](../app/adr/1-a.md)",
			"app/adr/1-a.md"+accepted+"Supersedes: [0001-poll](../../adr/0001-poll.md)\n"),
	}, {
		name: "an index is left", job: supersede, remark: "adr/README.md:1 still shows 0001-poll as Accepted",
		before: edits(oldFile+accepted, newFile+accepted+"Supersedes 1\n", "adr/README.md = ADR-1: accepted\n"),
		after:  edits(marked),
	}, {
		name: "a proposal", job: acceptProposals,
		before: edits(oldFile+accepted, newFile+accepted+"Supersedes 1\n"), after: edits(marked),
	}, {
		name: "accepting the successor", job: accept, remark: "this supersedes 0001-poll",
		before: edits(oldFile+accepted, drafted+"\n"), after: edits(marked, newFile+" | Draft | Accepted"),
	}, {
		name: "accepting a successor in part", job: accept, remark: "only in part",
		before: edits(oldFile+accepted, drafted+" in part\n"), after: edits(newFile + " | Draft | Accepted"),
	}, {
		name: "a rejected record stays so", job: accept, remark: "is rejected, and stays so",
		before: edits(oldFile+" = Status: Rejected\n", drafted+"\n"), after: edits(newFile + " | Draft | Accepted"),
	}})
}

func TestMovesThatAreRefused(t *testing.T) {
	var writes []write
	refuse := func(refusal string, job job, changes ...string) {
		before := append(edits(oldFile+" = Status: Accepted\n", newFile+" = Status: Accepted\n"), changes...)
		writes = append(writes, write{name: refusal, refusal: refusal, job: job, before: before})
	}
	supersede := moveTo("1", "superseded", "2")
	refuse("rejected", moveTo("1", "rejected", ""))
	refuse("successor", moveTo("1", "superseded", ""))
	refuse("only a superseded record", moveTo("1", "deprecated", "2"))
	refuse("itself", moveTo("1", "superseded", "1"))
	refuse(`"9"`, moveTo("1", "superseded", "9"))
	refuse("must be accepted", supersede, newFile+" | Accepted | Draft")
	refuse("would close a cycle", supersede, oldFile+" | Accepted | Accepted\nSupersedes 3",
		"adr/0003-a.md = Status: Superseded\nSupersedes 2\n")
	refuse("cannot be read", supersede, newFile+" = # Queue\rStatus: Draft\r")
	refuse("merge conflict", supersede, oldFile+" = ## Status\n<<<<<<< a\nDraft\n=======\nAccepted\n>>>>>>> b\n")
	refuse("left open", supersede, newFile+" = - Status: accepted\n\n## Context\n\n```\n")
	verifyWrites(t, writes)
}
