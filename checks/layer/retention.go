package layer

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
	"brainwatch/model/nearest"
)

var eventNames = checks.Rule{
	Code:     "L-22",
	Severity: checks.Warning,
	Summary:  "an event of the ledger has a name that is not in the vocabulary",
	Why: "Every reader passes over such an event. A name that is far from all known ones is only a note, " +
		"since newer tools add some.",
	Repair: "Correct the name, if it is a slip.",
	Example: checks.Example{
		File:  ".ai/local/state/ledger.jsonl",
		Wrong: `{"ts":"2026-05-01T09:00:00Z","event":"task.startd"}`,
		Right: `{"ts":"2026-05-01T09:00:00Z","event":"task.started"}`,
	},
	Check: on(func(pass *checks.Pass, ledger *layer.Document) {
		data, _ := pass.Read(ledger.Path) // L-01 reports one that cannot be read
		known, seen := nearest.NewIndex(state.EventNames), map[string]bool{}
		for _, event := range state.UnknownEvents(data) {
			if seen[event.Name] {
				continue
			}
			seen[event.Name] = true
			report := pass.Reportf(event.Line, "%.60q is not a known event", event.Name).About(event.Name)
			if near := known.Within(event.Name, 2); len(near) > 0 {
				report.Hint("Did you mean %s?", checks.OneOf(near))
			} else {
				report.As(checks.Note)
			}
		}
	}, layer.Ledger),
}

const ledgerCapKey = "retention_max_lines"

var withinRetention = checks.Rule{
	Code:     "L-23",
	Severity: checks.Warning,
	Summary:  "the ledger, the handovers or the checkpoints have grown past the policy's cap",
	Why:      "The policy says how much history a checkout keeps at hand.",
	Repair:   "Rotate the ledger with `brainwatch task log --rotate`, move old records away, or raise the cap.",
	Fix:      "Moves the ledger's oldest lines to an archive beside it. Records are left to a person.",
	Example: checks.Example{
		File:  ".ai/repo/policy.yaml",
		Wrong: "ledger: {retention_max_lines: 2}",
		Right: "ledger: {retention_max_lines: 5000}",
	},
	Check: checks.OnRoot(func(pass *checks.Pass) {
		checkLedgerCap(pass)
		checkRecordCap(pass, "handover")
		checkRecordCap(pass, "checkpoint")
	}),
}

// retention is false where the policy sets no cap.
func retention(view checks.View, section, key string) (int, bool) {
	policy := policyOf(view)
	if policy == nil || !policy.Sound() {
		return 0, false
	}
	limit, err := strconv.Atoi(policy.Get(section).Get(key).Text)
	return limit, err == nil && limit >= 0
}

func ledgerLines(view checks.View) [][]byte {
	data, _ := view.Read(LedgerPath(view)) // L-01 reports one that cannot be read
	return slices.Collect(bytes.Lines(data))
}

func checkLedgerCap(pass *checks.Pass) {
	limit, capped := retention(pass.View, "ledger", ledgerCapKey)
	if !capped {
		return
	}
	count := len(ledgerLines(pass.View))
	if count <= limit {
		return
	}
	const over = "the ledger has %s, and ledger.%s is %d"
	report := pass.ReportAt(LedgerPath(pass.View), 0, over, checks.Count(count, "line"), ledgerCapKey, limit)
	if limit > 0 {
		report.Fix(checks.Fix{Title: "move its oldest lines to an archive", Apply: RotateLedger})
	}
}

func checkRecordCap(pass *checks.Pass, kind string) {
	limit, capped := retention(pass.View, kind, "retention_max_files")
	if !capped {
		return
	}
	dir := path.Join(path.Dir(LedgerPath(pass.View)), kind+"s")
	entries, _ := pass.ReadDir(dir) // without the directory there are none
	count := 0
	for _, entry := range entries {
		if !entry.IsDir() && strings.HasSuffix(entry.Name, ".md") {
			count++
		}
	}
	if count > limit {
		const over = "it holds %s, and %s.retention_max_files is %d"
		report := pass.ReportAt(dir, 0, over, checks.Count(count, kind), kind, limit)
		report.Hint("Move the oldest away, or raise the cap.")
	}
}

// RotateLedger moves the oldest events to an archive, so that with its own the ledger has exactly its cap.
// Within the cap it writes nothing.
func RotateLedger(draft *checks.Draft) error {
	view := draft.View()
	if policy := policyOf(view); policy != nil && policy.Fault != nil {
		const why = "%s:%d: %s, so the ledger's cap is not known"
		return checks.Refuse(why, policy.Path, policy.Fault.Line, policy.Fault.Message)
	}
	limit, capped := retention(view, "ledger", ledgerCapKey)
	lines := ledgerLines(view)
	switch {
	case !capped:
		draft.Remarkf("the policy has no number at ledger.%s, so the ledger has no cap", ledgerCapKey)
		return nil
	case len(lines) <= limit:
		draft.Remarkf("the ledger has %s, within its cap of %d", checks.Count(len(lines), "line"), limit)
		return nil
	case limit == 0:
		return checks.Refuse("ledger.%s is 0, which leaves no room for the rotation's own event", ledgerCapKey)
	}
	return archiveOldest(draft, lines, len(lines)-limit+1)
}

func archiveOldest(draft *checks.Draft, lines [][]byte, count int) error {
	view := draft.View()
	ledger, oldest := LedgerPath(view), bytes.Join(lines[:count], nil)
	name := fmt.Sprintf("ledger.%s.jsonl.archived", draft.Now().UTC().Format("20060102T150405Z"))
	archive := path.Join(path.Dir(ledger), name)
	if err := draft.Create(archive, oldest); err != nil {
		return err
	}
	err := draft.Edit(ledger, func(data []byte) ([]byte, error) {
		rest, unchanged := bytes.CutPrefix(data, oldest)
		if !unchanged {
			return nil, model.ErrMovedOn
		}
		return rest, nil
	})
	if err != nil {
		return err
	}
	remarkOnArchivedEvidence(draft, oldest)
	shown := model.Relative(view.Site().Workspace, view.Abs(archive))
	return AppendEvent(draft, state.LedgerRotated{Archived: count, Kept: len(lines) - count, Archive: shown})
}

func remarkOnArchivedEvidence(draft *checks.Draft, archived []byte) {
	view := draft.View()
	current, ok := checks.Get[*layer.Document](view, path.Join(path.Dir(LedgerPath(view)), "current.yaml"))
	if !ok || current.Text("outcome") != "active" {
		return
	}
	id := current.Text("id")
	isEvidence := func(event state.Event) bool {
		return event.TaskID == id && event.Name == state.TaskEvidence{}.EventName()
	}
	if slices.ContainsFunc(state.EventsHolding(archived, id), isEvidence) {
		draft.Remarkf("evidence of the active task %s goes to the archive, where it no longer counts", id)
	}
}
