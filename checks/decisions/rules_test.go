package decisions_test

import (
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/decisions"
	"brainwatch/internal/sandbox"
)

const (
	pollFile  = "docs/adr/0001-poll-for-jobs.md"
	queueFile = "docs/adr/0002-use-a-queue.md"
	weighFile = "docs/adr/0003-weigh-jobs.md"
)

const threeRecords = `
-- docs/adr/0001-poll-for-jobs.md --
# 1. Poll for jobs

Date: 2026-02-28

## Status

Accepted

## Context

See [the loop](../../jobs/poll.go).
-- docs/adr/0002-use-a-queue.md --
# 2. Use a queue

## Status

Accepted
-- docs/adr/0003-weigh-jobs.md --
---
status: accepted
---
# Weigh jobs
-- jobs/poll.go --
package jobs
`

// saying adds a paragraph below the status of one of the first two records: on line 9 of the first, or 7.
func saying(file, text string) string { return file + " | Accepted | Accepted\n\n" + text }

func linking(text string) string { return pollFile + " | See | " + text + "\nSee" }

func ruleCases() []sandbox.Case {
	const poll, queue, weigh = " 0001-poll-for-jobs.md:", " 0002-use-a-queue.md:", " 0003-weigh-jobs.md:"
	const fullIndex = "docs/adr/README.md = [1](0001-poll-for-jobs.html) [2](./0002-use-a-queue.md)\n"
	var cases []sandbox.Case
	add := func(name, want, fixed string, edits ...string) {
		cases = append(cases, sandbox.Case{Name: name, Edits: edits, Want: want, Fixed: fixed})
	}
	key := func(line string) string { return weighFile + " | status: accepted | status: accepted\n" + line }

	add("unquoted", "D-01"+weigh+"3", `"Jobs: weighed"`, key("title: Jobs: weighed"))
	add("number twice", "D-02 02-weigh.md:1", "", "mv "+weighFile+" docs/adr/02-weigh.md", saying(pollFile, "Amends 2"))
	add("shared number as a target", "D-02 02-b.md:1", "", "docs/adr/02-b.md = b", key("supersedes: 2"))
	add("series, dates and translations", "", "", "docs/adr/RFC-2-a.md = a", "docs/adr/0002-use-a-queue.fr.md = a",
		"docs/adr/2026-01-01-a.md = a", "docs/adr/2026-01-02-b.md = b", "docs/adr/0002-TEMPLATE.md = [a](b.md)")
	add("translations without their record", "D-02 0002-use-a-queue.fr.md:1", "",
		"docs/adr/0002-use-a-queue.de.md = a", "docs/adr/0002-use-a-queue.fr.md = a", "rm "+queueFile)
	add("a translation of a superseded record", "", "", pollFile+" | Accepted | Superseded by 2",
		saying(queueFile, "Supersedes 1"), "docs/adr/0001-poll-for-jobs.fr.md = Status: Superseded by 2")
	add("a year is no target", "", "", pollFile+" | Accepted | Superseded by 2, 2026",
		saying(queueFile, "Supersedes 1"))
	add("title", "D-03"+queue+"1", "# ADR-002: Use", queueFile+" | # 2. | # ADR-010:")
	add("title without a width", "D-03"+queue+"1", "# 2. Use", queueFile+" | # 2. | # 12.")

	add("renumbered", "D-04"+poll+"11", "[a](0002-use-a-queue.html#x) [b](0002-use-a-queue.html)",
		linking("[a](0007-use-a-queue.html#x) [b](0007-use-a-queue.html)"))
	add("same number", "D-04"+poll+"11", "", linking("[a](0002-use-threads.md)"))
	add("only a number", "D-04"+poll+"11", "", linking("[a](0008.md)"), "docs/adr/0009.md = a")
	add("two renumbered", "D-04"+poll+"11", "", linking("[a](7-weigh-jobs.md)"), "docs/adr/8-weigh-jobs.md = a")
	add("link in the status key", "D-04"+weigh+"2", "(0002-use-a-queue.md)",
		weighFile+" | accepted | superseded by [2](0004-use-a-queue.md)", saying(queueFile, "Supersedes 3"))
	add("links left alone", "", "", linking(`[a](/jobs) [b](../../../x.md) [c](#d) <a href="x.md"> `+"`[e](f.md)`"))
	add("deleted code", "D-05"+poll+"11", "", "rm jobs/poll.go")

	add("itself", "D-06"+queue+"7", "", saying(queueFile, "Supersedes ADR-2, ADR-2"))
	add("unknown number", "D-06"+queue+"7", "", saying(queueFile, "Superseded by 9"))
	add("no numbers", "", "", saying(queueFile, "Supersedes UTF-8\nSupersedes none, 9\nAmends 9"))
	add("another series", "D-08 RFC-2-a.md:2", "", "docs/adr/RFC-2-a.md = Status: accepted\nSupersedes ADR-2")
	add("cycle", "D-06"+weigh+"3", "",
		saying(pollFile, "Supersedes 2"), saying(queueFile, "Supersedes 3"), key("supersedes: 1"))
	add("cycle that one record writes", "D-06"+poll+"9", "", saying(pollFile, "Supersedes 2\nSuperseded by 2"))
	add("partial is no cycle", "", "", saying(pollFile, "Supersedes 2 and parts"), saying(queueFile, "Supersedes 1"))

	add("still accepted", "D-07"+poll+"7", "", saying(pollFile, "Superseded by 2"), saying(queueFile, "After ADR 1."))
	add("unaware", "D-08"+queue+"7", "", saying(queueFile, "Supersedes 0001-poll-for-jobs and 1"))
	add("named in prose", "", "", saying(queueFile, "Supersedes 1"), linking("Later: adr-0002."))
	add("a longer number", "D-08"+queue+"7", "", saying(queueFile, "Supersedes 1"), linking("ADR-21, ADR-00021"))
	add("by a draft", "", "", queueFile+" | Accepted | Draft\n\nSupersedes 1", saying(pollFile, "Replaced by 2"))
	add("in another log", "D-08 1-a.md:2", "", "app/adr/1-a.md = Status: accepted\nSupersedes [a](/"+pollFile+")")
	add("one-way", "D-09"+poll+"7", "Accepted\n\nSupersedes [1. Poll for jobs](0001-poll-for-jobs.md)\n",
		pollFile+" | Accepted | Superseded by ADR-2")

	add("no day", "D-10"+poll+"3", "", pollFile+" | 02-28 | 02-30")
	add("free dates", "", "", pollFile+" | 2026-02-28 | 28 Feb 2026", key("date: 2026-05"), "docs/adr/a.md = Date: -")
	add("two states", "D-11"+poll+"8", "", pollFile+" | Date | Status: rejected\nDate")
	add("one state", "", "", pollFile+" | Date | Status: In review\nStatus: Implemented\nDate")
	add("index", "D-04 README.md:2, D-12 README.md:1", "", fullIndex+"[a](gone.md) [b](gone.go)")
	add("half an index", "", "", fullIndex, "docs/adr/0004-a.md = a")
	return cases
}

func TestRules(t *testing.T) {
	sandbox.Rules(t, decisions.Source(), func(b *sandbox.Box) { b.Unpack(threeRecords) }, ruleCases())
}

func TestEachRuleHasAnExample(t *testing.T) {
	sandbox.Examples(t, decisions.Source(), func(b *sandbox.Box, rule checks.Rule) {
		b.Unpack(threeRecords)
		right := rule.Example.Right + "\n"
		switch rule.Code {
		case "D-01":
			b.Write(queueFile, "---\n"+right+"---\n")
		case "D-07", "D-09":
			b.Write(pollFile, "## Status\n\nSuperseded by ADR-2\n")
			b.Edit(saying(queueFile, "Supersedes ADR-1"))
		case "D-08":
			b.Write(pollFile, right)
			b.Edit(saying(queueFile, "Supersedes ADR-1"))
		case "D-02", "D-12":
		default:
			b.Write(rule.Example.File, right)
		}
	})
}
