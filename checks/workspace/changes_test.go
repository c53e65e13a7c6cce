package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const changedRepository = `
-- docs/adr/0001-queue.md --
# 1. Use a queue

## Status

Accepted
-- docs/adr/0002-cache.md --
# 2. Cache the keys for a day

## Status

Proposed
-- notes/SCHEMA.md --
# Schema
-- notes/decisions/retry.md --
---
id: retry
type: decision
status: accepted
---
# Retry
-- notes/decisions/wait.md --
---
id: wait
type: decision
status: draft
---
# Wait
-- project-brain/CONVENTIONS.md --
# Conventions
-- project-brain/thread-index.md --
# Threads
-- project-brain/tree/queue/lanes.md --
---
id: lanes
status: built
---
# Lanes
-- project-brain/tree/queue/locks.md --
---
id: locks
status: in-review
---
# Locks
-- store.invariants.md --
# Store

## Reality-based invariants

### Writes tear

**Invariant:** Power can fail.

**Status:** provisional

### Disks fill

**Invariant:** Space runs out.

**Status:** provisional

## Chosen invariants
-- .brainwatchignore --
build
-- .brainwatch/config.yaml --
sources: all
ignore: [old/*, "!old/kept.md"]
severity:
  N-01: error
  V-01: warning
-- brainwatch-baseline.json --
{"version": 1, "findings": [{"path": "notes/decisions/wait.md", "code": "K-02", "count": 1}]}
`

// changesAfter commits the repository, makes the edits and judges them.
func changesAfter(t *testing.T, edits ...string) workspace.Changes {
	b := sandbox.New(t, changedRepository)
	b.Commit()
	b.Edit(edits...)
	b.Git("add", "-A")
	comparison, err := b.Open().Compare(workspace.Span{})
	b.Must(err)
	return comparison.Changes()
}

func orDash(text *string) string {
	if text == nil {
		return "-"
	}
	return *text
}

func TestAnArtifactHasTheFirstChangeThatFits(t *testing.T) {
	t.Parallel()
	const store = "store.invariants.md"
	for name, c := range map[string]struct{ edits, want []string }{
		"each kind, by path": {
			[]string{
				"docs/adr/0001-queue.md | a queue | one queue", "docs/adr/0002-cache.md | Proposed | Accepted",
				"rm notes/decisions/wait.md", "AGENTS.md = Be brief.\n",
				"mv project-brain/tree/queue/lanes.md project-brain/tree/lanes.md",
			},
			[]string{
				"added AGENTS.md - -", "edited 0001-queue - -", "status 0002-cache proposed accepted",
				"removed wait - -", "moved lanes project-brain/tree/queue/lanes.md project-brain/tree/lanes.md",
			},
		},
		"a move that git does not see": {
			[]string{
				"rm notes/decisions/wait.md",
				"notes/decisions/pause.md = ---\ntype: decision\nid: wait\n---\n" + strings.Repeat("All new.\n", 20),
			},
			[]string{"moved wait notes/decisions/wait.md notes/decisions/pause.md"},
		},
		"only the record that was edited": {
			[]string{store + " | Power can fail. | Power can fail\nat any time."},
			[]string{"edited " + store + "#writes-tear - -"},
		},
		"a renamed record": {
			[]string{store + " | Disks fill | Disks get full"},
			[]string{"moved " + store + "#disks-get-full " + store + "#disks-fill " + store + "#disks-get-full"},
		},
		"no generated file, and no contract as a whole": {
			[]string{"project-brain/thread-index.md = # Other\n", store + " | # Store | # The store"}, nil,
		},
		"no line ends": {
			[]string{"docs/adr/0001-queue.md = \uFEFF# 1. Use a queue\r\n\r\n## Status\r\n\r\nAccepted\r\n"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, a := range changesAfter(t, c.edits...).Artifacts {
				got = append(got, fmt.Sprintf("%s %s %s %s", a.Change, a.ID, orDash(a.From), orDash(a.To)))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatIsWeakened(t *testing.T) {
	t.Parallel()
	const config, baseline = ".brainwatch/config.yaml", "brainwatch-baseline.json"
	for name, c := range map[string]struct{ edits, want []string }{
		"only decisions in force, even with their whole source": {
			[]string{"rm docs", "rm notes", "rm project-brain/tree"},
			[]string{
				`decision-removed 0001-queue docs/adr/0001-queue.md: the decision "1. Use a queue" is deleted`,
				"decision-removed retry notes/decisions/retry.md", "decision-removed lanes project-brain/tree/queue",
			},
		},
		"no decision that moved": {
			[]string{
				"mv docs/adr/0001-queue.md docs/adr/0003-queue.md", "rm notes/decisions/retry.md",
				"notes/decisions/again.md = ---\ntype: decision\nid: retry\n---\n" + strings.Repeat("All new.\n", 20),
			},
			nil,
		},
		"one entry for the config": {
			[]string{config + " = ignore: [old/*, tmp/]\nseverity: {v-01: off, V-02: note}\n"},
			[]string{"check-silenced - " + config + `: without "sources: all", findings in decisions are only notes; ` +
				"N-01 is lowered from error to warning; V-01 is lowered from warning to off; " +
				"V-02 is lowered from error to note; now ignores tmp/; no longer has the exception !old/kept.md"},
		},
		"nothing that is stricter or the same": {
			[]string{
				config + " = sources: all\nseverity: {N-01: error, V-02: error}\n",
				".brainwatchignore = # None.\n", ".invariantsignore = /build/\r\n",
				baseline + ` | wait.md | pause.md`, "mv notes/decisions/wait.md notes/decisions/pause.md",
			},
			nil,
		},
		"ignore files and the baseline": {
			[]string{
				".brainwatchignore = build\ndist\n", ".invariantsignore = gen\n",
				baseline + ` | "count": 1 | "count": 3`,
			},
			[]string{
				"check-silenced - .brainwatchignore: now ignores dist",
				"check-silenced - .invariantsignore: now ignores gen",
				"check-silenced - " + baseline + ": the baseline accepts 2 more findings (K-02)",
			},
		},
		"the baseline that the config names": {
			[]string{
				config + " | sources: all | sources: all\nbaseline: known.json",
				`known.json = {"version": 1, "findings": [{"path": "a.md", "code": "V-01", "count": 1}]}`,
			},
			[]string{"check-silenced - known.json: the baseline accepts 1 more finding (V-01)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, w := range changesAfter(t, c.edits...).Weakened {
				got = append(got, fmt.Sprintf("%s %s %s: %s", w.Rule, orDash(w.ID), w.Path, w.Message))
			}
			if !slices.EqualFunc(got, c.want, strings.HasPrefix) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
