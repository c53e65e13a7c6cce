package layer

import (
	"errors"
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/layer/state"
)

// A RecordKind is the directory that holds one kind of record.
type RecordKind string

// The kinds of record.
const (
	Checkpoints RecordKind = "checkpoints"
	Handovers   RecordKind = "handovers"
)

// Dir is the kind's directory, from the root.
func (k RecordKind) Dir(view checks.View) string {
	return path.Join(layoutOf(view).Local, "state", string(k))
}

// A RecordFile is a checkpoint or a handover on disk.
type RecordFile struct {
	// Path is from the root.
	Path string
	state.Record
	// Fault is why the record is passed over, or nil.
	Fault error
}

// RecordFiles reads every record of a kind, by name. Callers share the slice.
func RecordFiles(view checks.View, kind RecordKind) []RecordFile {
	return checks.Memo(view, "records in "+string(kind), func(view checks.View) []RecordFile {
		dir := kind.Dir(view)
		entries, _ := view.ReadDir(dir) // without the directory there are none
		var files []RecordFile
		for _, entry := range entries {
			if !entry.IsDir() && strings.HasSuffix(entry.Name, ".md") && !strings.HasPrefix(entry.Name, ".") {
				files = append(files, readRecord(view, path.Join(dir, entry.Name)))
			}
		}
		return files
	})
}

func readRecord(view checks.View, at string) RecordFile {
	data, err := view.Read(at)
	if err != nil {
		return RecordFile{Path: at, Fault: errors.New(front.Unreadable(err).Message)}
	}
	record, err := state.ParseRecord(data)
	return RecordFile{Path: at, Record: record, Fault: err}
}

// DecisionsPath is where the layer keeps the decisions of its tasks, from the root.
func DecisionsPath(view checks.View) string {
	return path.Join(layoutOf(view).Local, "state", "decisions.md")
}

// QuestionsPath is where the layer keeps its questions, from the root.
func QuestionsPath(view checks.View) string {
	return path.Join(layoutOf(view).Local, "state", "open-questions.md")
}

var recordsComplete = checks.Rule{
	Code:     "L-21",
	Severity: checks.Warning,
	Summary:  "a checkpoint, a handover or an entry of decisions.md lacks what places it",
	Why:      "Nobody can tell which task and commit it speaks of, and such a checkpoint or handover is passed over.",
	Repair: "A checkpoint or a handover needs frontmatter with `schema_version: 1`, `head` and `created_at`. " +
		"A decision needs the lines `Task:`, `Head:` and `Why:`.",
	Example: checks.Example{
		File:  ".ai/local/state/decisions.md",
		Wrong: "## 2026-05-01 — Use one queue\nTask: none\nHead: NONE",
		Right: "## 2026-05-01 — Use one queue\nTask: none\nHead: NONE\nWhy: Order matters.",
	},
	Check: checks.OnRoot(func(pass *checks.Pass) {
		for _, kind := range []RecordKind{Checkpoints, Handovers} {
			for _, file := range RecordFiles(pass.View, kind) {
				if file.Fault != nil {
					pass.ReportAt(file.Path, 1, "this record is passed over: %v", file.Fault)
				}
			}
		}
		file := DecisionsPath(pass.View)
		data, err := pass.Read(file)
		if err != nil && pass.Stat(file).Exists() {
			pass.ReportAt(file, 0, "%s", front.Unreadable(err).Message)
		}
		for _, decision := range state.ParseDecisions(data) {
			if len(decision.Lacks) > 0 {
				lacks := strings.Join(decision.Lacks, " and ")
				pass.ReportAt(file, decision.Line, "this decision lacks %s", lacks).About(decision.Title)
			}
		}
	}),
}
