package views

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/internal/sandbox"
	"brainwatch/model/markdown"
)

func TestFingerprintsAreDistinctAndOutliveAMovedLine(t *testing.T) {
	b := misnamedAnnotations(t, 3)
	fingerprints := func() []string {
		results := NewSARIF(reportFrom(b, "."), "1").Runs[0].Results
		return Each(results, func(result sarifResult) string { return result.Fingerprints.LineHash })
	}
	before := fingerprints()
	b.Write("f.go", "package f\n"+b.Read("f.go"))
	distinct := slices.Compact(slices.Sorted(slices.Values(before)))
	if after := fingerprints(); len(distinct) < 3 || len(distinct) != len(before) || !slices.Equal(before, after) {
		t.Errorf("got %v, and then %v", before, after)
	}
}

func TestSARIFKeepsErrorsWithinTheLimitAndGivesAWholeFileARegion(t *testing.T) {
	report := reportFrom(sandbox.Demo(t), ".")
	note := checks.Finding{Code: "V-07", Severity: checks.Note, Root: report.Dir, File: "a.md"}
	report.Selected = slices.Repeat([]checks.Finding{note}, 25_002)
	report.Selected[25_001].Severity = checks.Error
	run := NewSARIF(report, "1").Runs[0]
	if first := run.Results[0]; len(run.Results) != 25_000 || first.Level != checks.Error {
		t.Errorf("got %d results, the first a %s", len(run.Results), first.Level)
	}
	if line := run.Results[0].Locations[0].Physical.Region.StartLine; line != 1 {
		t.Errorf("a whole file starts at line %d", line)
	}
	if said := fmt.Sprint(run.Invocations); !strings.Contains(said, "2 findings") {
		t.Errorf("what was left out is not said: %s", said)
	}
}

func misnamedAnnotations(t *testing.T, count int) *sandbox.Box {
	b := sandbox.New(t, "")
	b.Write("c.invariants.md", "# C\n\n## Reality-based invariants\n\n## Chosen invariants\n\n### Old name\n")
	b.Write("f.go", markdown.BOM+strings.Repeat("/* 😀 */ // invariant"+": old name (c.invariants.md)\r\n", count))
	return b
}

func TestEachOfManyFixesInAFileIsDescribedAtALinearCost(t *testing.T) {
	allocated := func(count int) uint64 {
		report := reportFrom(misnamedAnnotations(t, count), ".")
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		results := NewSARIF(report, "1").Runs[0].Results
		runtime.ReadMemStats(&after)
		results = slices.DeleteFunc(results, func(r sarifResult) bool { return r.RuleID != "I-21" || r.Fixes == nil })
		if len(results) != count {
			t.Fatalf("%d of %d findings have a fix", len(results), count)
		}
		for i, result := range results {
			want := sarifReplacement{sarifRegion{i + 1, 24, i + 1, 32}, sarifText{"Old name"}}
			if got := result.Fixes[0].Changes[0].Replacements[0]; got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(200), allocated(2000); many > 15*few {
		t.Errorf("ten times the findings allocate %d bytes in place of %d", many, few)
	}
}

func TestFixesThatNeedADraftAreBoundedInEachFile(t *testing.T) {
	report := reportFrom(sandbox.Demo(t), ".")
	at := slices.IndexFunc(report.Selected, func(finding checks.Finding) bool { return finding.Code == "V-07" })
	report.Selected = slices.Repeat(report.Selected[at:at+1], maxDraftsPerFile+3)
	run := NewSARIF(report, "1").Runs[0]
	if said := fmt.Sprint(run.Invocations); !strings.Contains(said, "3 fixes") {
		t.Errorf("want 3 fixes left out, and said; got %s", said)
	}
	if run.Results[maxDraftsPerFile-1].Fixes == nil || run.Results[maxDraftsPerFile].Fixes != nil {
		t.Errorf("want fixes for the first %d results only", maxDraftsPerFile)
	}
}
