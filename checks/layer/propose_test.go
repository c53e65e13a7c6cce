package layer_test

import (
	"path/filepath"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func TestAProposedDecisionIsValid(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Git("init", "--quiet")
	b.Write(ledgerFile, "")
	given := checks.Values{"from": "file:.gitignore\nissue:A", "tags": "store, a-1", "related": "rule:small"}
	b.Do(workspace.New("adr", "Jobs: <a> queue!", given))
	b.WantText(".ai/adrs/0002-jobs-a-queue.md", `---
schema: adr/v1
id: adr-0002
kind: adr
title: "Jobs: <a> queue!"
status: proposed
date: 2026-06-01
tags:
  - store
  - a-1
related:
  - rule:small
provenance:
  origin: extracted
  derived_from:
    - file:.gitignore
    - issue:A
---

# 2. Jobs`, "## Alternatives rejected\n\nList")
	b.WantText(ledgerFile, `"event":"adr.proposed"`, `"adr":"adr-0002","title":"Jobs: <a> queue!"}`)
	b.Do(workspace.New("adr", "長", nil))
	b.WantText(".ai/adrs/0003-decision.md", "provenance:\n  origin: authored\n---")
	b.Do(workspace.New("adr", strings.Repeat("x", 70), nil))
	b.WantText(".ai/adrs/0004-"+strings.Repeat("x", 60)+".md", "id: adr-0004")
	if found := sandbox.Brief(b.Open().State().Findings()); found != "" {
		t.Errorf("found %s", found)
	}
}

func TestAProposalTakesNoNumberThatIsUsedElsewhere(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Git("init", "--quiet", "--initial-branch=main")
	b.Commit()
	b.Git("checkout", "--quiet", "-b", "side")
	b.Write(".ai/adrs/0007-dropped.md", "x")
	b.Commit()
	b.Edit("rm .ai/adrs/0007-dropped.md")
	b.Commit()
	b.Git("checkout", "--quiet", "main")
	b.Do(workspace.New("adr", "A", nil))
	b.WantText(".ai/adrs/0008-a.md", "# 8. A")

	other := sandbox.New(t, "")
	b.Git("worktree", "add", "--quiet", filepath.Join(other.Dir, "tree"), "side")
	other.Write("tree/.ai/adrs/0011-unsaved.md", "x")
	b.Do(workspace.New("adr", "B", nil))
	b.WantText(".ai/adrs/0012-b.md", "# 12. B")
}

func TestProposalsThatAreRefused(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	for want, given := range map[string]checks.Values{
		"only proposed":  {"status": "accepted"},
		"supersedes can": {"supersedes": "adr-0001"},
		"worked out":     {"id": "adr-0002"},
		"is no tag":      {"tags": "Store"},
		"TYPE:VALUE":     {"from": "chat:1"},
		"does not exist": {"from": "test:gone.go"},
		"within it":      {"from": "file:.."},
	} {
		_, err := b.Open().Apply(workspace.New("adr", "A", given))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gives %v, want %q", given, err, want)
		}
	}
}

func TestTheLayersDecisionsAreOneLogAmongOthers(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Write("docs/adr/0001-poll.md", "# 1. Poll\n\n## Status\n\nAccepted\n")
	_, err := b.Open().Apply(workspace.New("adr", "A", nil))
	if err == nil || !strings.Contains(err.Error(), ".ai/adrs") {
		t.Errorf("with two logs: %v, want them listed", err)
	}
	for _, log := range []string{".ai/adrs", "docs/adr"} {
		b.Do(workspace.RunIn(log, checks.NewKind, "adr", checks.Values{checks.TitleInput: "A"}))
		b.WantText(log+"/0002-a.md", "# 2. A")
	}
}
