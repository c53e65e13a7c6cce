package decisions_test

import (
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	nygardBody = "\n## Context\n\n## Decision\n\n## Consequences\n"
	madrBody   = "\n## Context and Problem Statement\n\n## Considered Options\n\n## Decision Outcome\n"
)

func newRecord(title string, values checks.Values) job {
	return func(*sandbox.Box) workspace.Job { return workspace.New(decisions.RecordType, title, values) }
}

func TestANewRecordIsWrittenLikeItsLog(t *testing.T) {
	var writes []write
	add := func(name string, values checks.Values, want string, before ...string) {
		job := newRecord("Jobs: a queue!", values)
		writes = append(writes, write{name: name, job: job, before: before, after: edits(want)})
	}
	const section = "adr/0007-poll.md = # 7. Poll\n\n## Status\n\nAccepted\n"
	const sectionHead = "adr/0008-jobs-a-queue.md = # 8. Jobs: a queue!\n\nDate: 2026-06-01\n\n## Status\n\nProposed\n"
	add("section", nil, sectionHead+nygardBody, section)
	add("only the new side of a supersession", checks.Values{decisions.SupersedesInput: "7"},
		sectionHead+"\nSupersedes [7. Poll](0007-poll.md)\n"+nygardBody, section)
	add("the workspace's body", nil, sectionHead+"\n## Why\n", section, ".brainwatch/templates/adr.md = ## Why\n")
	add("list, by date", checks.Values{"deciders": "ops"},
		"adr/20260601-jobs-a-queue.md = # Jobs: a queue!\n\n- Status: proposed\n- Date: 2026-06-01\n- Deciders: ops\n"+
			madrBody,
		"adr/20250101-poll.md = # Poll\n\n- Status: accepted\n")
	add("line, as most records have it", nil,
		"adr/ADR-010-jobs-a-queue.md = # ADR-010: Jobs: a queue!\n\n**Status:** Proposed\n**Date:** 2026-06-01\n"+
			nygardBody,
		"adr/ADR-001-a.md = # ADR-001: A\n**Status:** Accepted\n",
		"adr/ADR-002-b.md = # ADR-002: B\n**Status:** Draft\n",
		"adr/ADR-009-c.md = # C\n## Status\nAccepted\n")
	add("frontmatter", checks.Values{"owner": "a: b"},
		"adr/02-jobs-a-queue.md = ---\nstatus: proposed\ndate: 2026-06-01\nowner: \"a: b\"\n---\n\n# Jobs: a queue!\n"+
			madrBody,
		"adr/01-poll.md = ---\nstatus: accepted\n---\n# Poll\n")
	add("the template of adr-tools", nil,
		"adr/0008-jobs-a-queue.md = # 8. Jobs: a queue!\n\nOn 2026-06-01\n\n## Status\n\nProposed\n\n{TITLE}\n",
		section, "adr/template.md = # Unused\n",
		"adr/templates/template.md = # NUMBER. TITLE\n\nOn DATE\n\n## Status\n\nSTATUS\n\n{TITLE}\n")
	add("a template with prompts", nil,
		"adr/0008-jobs-a-queue.md = ---\nstatus: proposed\ndate: 2026-06-01\n---\n# 8. Jobs: a queue!\n\n{why}\n",
		section, "adr/adr-template.md = ---\nstatus: {a | b [c](d)}\ndate: {day}\n---\n# {title}\n\n{why}\n")
	verifyWrites(t, writes)
}

func TestNewRecordsThatAreRefused(t *testing.T) {
	log := edits(oldFile + " = Status: Accepted\n")
	start := func(*sandbox.Box) workspace.Job { return workspace.Run(checks.InitKind, decisions.Name, nil) }
	verifyWrites(t, []write{
		{name: "status", before: log, job: newRecord("A", checks.Values{"Status": "accepted"}),
			refusal: "always proposed"},
		{name: "target", before: log, job: newRecord("A", checks.Values{"supersedes": "9"}), refusal: `"9"`},
		{name: "number", before: edits("adr/9999-a.md = ## Context\n"), job: newRecord("A", nil),
			refusal: "four digits"},
		{name: "init", before: edits("docs/decisions/1-a.md = ## Context\n"), job: start, refusal: "1-a.md already"},
	})
}

func TestAStartedLogTakesAnyTitle(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	b.Do(workspace.Init(decisions.Name))
	b.WantText("docs/decisions/0001-record-decisions.md", "---\nstatus: accepted\n")
	for _, title := range []string{"?!", "Template", "Größe ../ #", strings.Repeat("長", 200)} {
		b.Do(workspace.New(decisions.RecordType, title, nil))
	}
	state := b.Open().State()
	listing, err := decisions.List(state.Views(decisions.Name), "proposed")
	b.Must(err)
	if found := sandbox.Brief(state.Findings()); found != "" || len(listing.Logs[0].Records) != 4 {
		t.Errorf("found %q in %v, want four clean records", found, listing)
	}
}
