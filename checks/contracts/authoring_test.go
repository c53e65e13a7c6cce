package contracts_test

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func setField(b *sandbox.Box, label, text string) error {
	w := b.Open()
	record, err := w.State().Resolve(contract + "#packets-get-lost")
	b.Must(err)
	_, err = w.Apply(workspace.Set(record.Ref, checks.Values{label: text}))
	return err
}

func TestANewRecordEndsItsSectionInTheContractsStyle(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, cleanFiles)
	b.Do(workspace.New("record", "Clocks drift", checks.Values{
		"contract": "net", "kind": "reality", "Invariant": "a", "Scope": "b", "Mechanism": "c", "Evidence": "d",
		"Impossible if true": "e", "Verification": "f",
	}))
	b.WantText(contract, "2026-04-01\n\n### Clocks drift\n\n**Invariant:** a\n**Scope:** b\n",
		"**Status:** provisional\n**Last refined:** 2026-06-01\n\n## Chosen")
}

func TestAContractIsMadeOnlyWhereItIsScanned(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	b.Do(workspace.New("contract", "disk_io", checks.Values{"dir": "disk"}))
	b.WantText("disk/disk_io.invariants.md", "## Chosen invariants\n\n### ")
	for _, dir := range []string{"..", "node_modules/a", "disk/disk_io.invariants.md"} {
		if _, err := b.Open().Apply(workspace.New("contract", "a", checks.Values{"dir": dir})); err == nil {
			t.Errorf("a contract was made in %s", dir)
		}
	}
}

func TestSetChangesOneFieldAndNothingElse(t *testing.T) {
	t.Parallel()
	for _, ending := range []string{"\n", "\r\n"} {
		b := sandbox.New(t, cleanFiles)
		before := strings.ReplaceAll(b.Read(contract), "\n", ending)
		b.Write(contract, before)
		b.Must(setField(b, "scope", "Most\nsends."))
		b.WantText(contract, "**Scope:** Most\nsends.\n")
		b.Must(setField(b, "Goal", "Calm."))
		b.WantText(contract, "**Goal:** Calm.\n**Status:**")
		if got := b.Files()[contract]; strings.Count(got, ending) != strings.Count(got, "\n") {
			t.Errorf("line endings are mixed in %q", got)
		}
		b.Must(setField(b, "Goal", ""))
		b.Must(setField(b, "Scope", "All sends."))
		for label, text := range map[string]string{
			"Status": "provisional", "Scop": "a", "Invariant": "", "Scope": "a\n**Goal:** b",
			"Evidence": "a <!-- b -->",
		} {
			if setField(b, label, text) == nil {
				t.Errorf("%s=%q was written", label, text)
			}
		}
		if got := b.Files()[contract]; got != before {
			t.Errorf("the contract is %q, want %q", got, before)
		}
	}
}

func TestAuditCountsLaterCommitsAndNamesWhatTheCodeLacks(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, cleanFiles)
	b.Edit(contract+" | 2026-04-01 | 2001-01-01", contract+" | 2026-04-02 | 2999-01-01",
		contract+" | A search. | `openSocket()` and `send_test.go`.", "docs/old.md = retryLater")
	b.Commit()
	b.Edit("net/send_test.go = openSocket")
	b.Commit()
	audit, err := contracts.TakeAudit(viewOf(b))
	b.Must(err)
	const want = "[{" + contract + "#packets-get-lost 2 [retryLater] 2001-01-01} " +
		"{" + contract + "#sockets-live-only-in-net 0 [] 2999-01-01}]"
	if got := fmt.Sprint(audit.Records); got != want {
		t.Errorf("the audit is %s, want %s", got, want)
	}
}
