package layer_test

import (
	"regexp"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	ledgerFile  = ".ai/local/state/ledger.jsonl"
	archiveFile = ".ai/local/state/ledger.20260601T120000Z.jsonl.archived"
)

func events(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		text.WriteString(`{"ts":"2026-05-01T09:00:00Z","event":"` + name + `"}` + "\n")
	}
	return text.String()
}

func withCap(setting string) string { return policy + " | profiles: | " + setting + "\nprofiles:" }

func rotation(b *sandbox.Box) workspace.Job {
	plan := func(draft *checks.Draft, _ checks.Values) error { return layer.RotateLedger(draft) }
	return workspace.Act(layer.Name, b.Dir, checks.Action{Kind: "task", Title: "rotated", Plan: plan}, nil)
}

func TestLedgerRules(t *testing.T) {
	three := ledgerFile + " = " + events("task.started", "plan_done", "task.gate")
	found := func(t *testing.T, changes ...string) (briefs []string) {
		b := sandbox.New(t, cleanFiles)
		b.Edit(changes...)
		for _, finding := range b.Open().State().Findings() {
			briefs = append(briefs, sandbox.Brief([]checks.Finding{finding})+" "+string(finding.Severity))
		}
		return briefs
	}
	for want, changes := range map[string][]string{
		"": {three, withCap("ledger: {retention_max_lines: 3}")},
		"L-22 ledger.jsonl:1 warning, L-22 ledger.jsonl:3 note": {
			ledgerFile + " = " + events("task.strtd", "task.strtd", "task.strt"),
		},
		"L-20 ledger.jsonl:1 error, L-20 ledger.jsonl:2 error": {
			ledgerFile + " = " + `{"ts":"x","event":"plan_done"` + "\n" + `{"ts":"x\",\"event":"a"}` + "\n" +
				`{"event": "plan_done", "ts": "x"}`,
		},
		"L-23 ledger.jsonl:0 warning": {three, withCap("ledger: {retention_max_lines: 2}")},
		"L-23 handovers:0 warning": {
			withCap("handover: {retention_max_files: 0}\ncheckpoint: {retention_max_files: 0}"),
			".ai/local/state/checkpoints/a.txt = x",
			".ai/local/state/handovers/a.md = " +
				"---\nschema_version: 1\nhead: NONE\ncreated_at: 2026-05-01T09:00:00Z\n---\n",
		},
	} {
		if got := strings.Join(found(t, changes...), ", "); got != want {
			t.Errorf("found %q, want %q", got, want)
		}
	}
}

func TestRotationKeepsEveryByteAndLeavesTheCap(t *testing.T) {
	oldest := "\uFEFF" + strings.ReplaceAll(events("task.started", "plan_start"), "\n", "\r\n") + "torn {\n"
	for limit, newest := range map[string]string{"1": "", "2": strings.TrimSpace(events("plan_done"))} {
		b := sandbox.New(t, cleanFiles)
		b.Edit(withCap("ledger: {retention_max_lines: " + limit + "}"))
		b.Write(ledgerFile, oldest+newest)
		b.Do(rotation(b))
		left := b.Read(ledgerFile)
		if archived := b.Files()[archiveFile]; archived != oldest || !strings.HasPrefix(left, newest) {
			t.Errorf("archived %q and left %q", archived, left)
		}
		b.WantText(ledgerFile, `"archived":3,"kept":`, `"archive":"`+archiveFile+`"}`)
		if plan := b.Do(rotation(b)); !plan.Change.Empty() || len(b.Open().State().Findings()) > 0 {
			t.Errorf("%q is not sound and within the cap of %s", left, limit)
		}
	}
}

func TestThePlanWritesEventsOnlyWhereThereIsALedger(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Do(workspace.Act(layer.Name, b.Dir, layer.Stamp("start", "A"), nil))
	if _, made := b.Files()[ledgerFile]; made {
		t.Fatal("plan start made a ledger")
	}
	b.Git("init", "--quiet", "--initial-branch=work/a")
	b.Write(ledgerFile, strings.TrimSpace(events("task.started")))
	evidence, err := layer.Evidence{Covers: "tests", Type: "ci", Command: "make"}.Record("A")
	b.Must(err)
	b.Do(workspace.Act(layer.Name, b.Dir, layer.Stamp("verify", "A"), nil))
	b.Do(workspace.Act(layer.Name, b.Dir, evidence, nil))
	_, err = b.Move("A", "DONE")
	b.Must(err)
	line := func(name, rest string) string {
		const envelope = `","head":"NONE","branch":"work/a","by":"brainwatch/V","issue":"A"`
		return `{"ts":"2026-06-01T12:00:00Z","event":"` + name + envelope + rest + "}\n"
	}
	want := events("task.started") + line("plan_verify", "") +
		line("plan_evidence", `,"covers":"tests","type":"ci"`) + line("plan_done", "")
	if got := regexp.MustCompile(`brainwatch/[^"]+`).ReplaceAllString(b.Read(ledgerFile), "brainwatch/V"); got != want {
		t.Errorf("the ledger is\n%s\nwant\n%s", got, want)
	}
}
