// Package state reads and writes the text that an .ai/ layer keeps under local/state/, in the exact form that other
// tools read. It touches no file, and judges nothing.
package state

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"brainwatch/model/front"
)

// TaskFile holds the task, in the state directory.
const TaskFile = "current.yaml"

// Outcome is where a task stands.
type Outcome string

// The outcomes.
const (
	Active     Outcome = "active"
	HandedOver Outcome = "handed_over"
	Completed  Outcome = "completed"
	Partial    Outcome = "partial"
	Blocked    Outcome = "blocked"
	NoMatch    Outcome = "no_match"
	Failed     Outcome = "failed"
)

// FinishedOutcomes are those that finishing a task can give.
var FinishedOutcomes = []Outcome{Completed, Partial, Blocked, NoMatch, Failed}

// Outcomes are all that a record may name.
var Outcomes = append([]Outcome{Active, HandedOver}, FinishedOutcomes...)

// Finished reports whether the outcome is one of FinishedOutcomes.
func (o Outcome) Finished() bool { return slices.Contains(FinishedOutcomes, o) }

// ObligationNames are what a task can require.
var ObligationNames = strings.Fields("implementation tests docs generated rules commit push target deploy verify pages")

// A Task is the record in TaskFile. Its times are as written.
type Task struct {
	ID, Title, Profile, Owner string
	// Scope has clean entries, in the order written.
	Scope, Requires         []string
	StartedAt, CheckpointAt string
	Outcome                 Outcome
	Identity
	// Front has the keys with their lines, for a record that was read.
	Front front.Value
}

// TaskOf reads the keys of a record.
func TaskOf(record front.Value) *Task {
	task := &Task{
		ID:           record.Get("id").Text,
		Title:        record.Get("task").Text,
		Profile:      record.Get("profile").Text,
		Owner:        record.Get("owner").Text,
		Requires:     record.Get("requires").Texts(),
		StartedAt:    record.Get("started_at").Text,
		CheckpointAt: record.Get("checkpoint_at").Text,
		Outcome:      Outcome(record.Get("outcome").Text),
		Identity:     IdentityOf(record),
		Front:        record,
	}
	for _, entry := range record.Get("scope").Texts() {
		task.Scope = append(task.Scope, CleanScope(entry))
	}
	return task
}

// ParseTask reads a record, or says why it cannot be read.
func ParseTask(data []byte) (*Task, *front.Fault) {
	block := front.ParseLenientYAML(data)
	if block.Fault != nil {
		return nil, block.Fault
	}
	task := TaskOf(block.Value)
	task.Title = Unescaped(data, block.Get("task"))
	task.Owner = Unescaped(data, block.Get("owner"))
	return task, nil
}

// Unescaped is the text of a key that Quoted wrote in data. The lenient dialects take a backslash for text.
func Unescaped(data []byte, member front.Value) string {
	lines := strings.Split(string(data), "\n")
	if member.Line < 1 || member.Line > len(lines) {
		return member.Text
	}
	_, written, _ := strings.Cut(lines[member.Line-1], ":")
	written = strings.TrimSpace(written)
	var text string
	if !strings.HasPrefix(written, `"`) || json.Unmarshal([]byte(written), &text) != nil {
		return member.Text
	}
	return text
}

// Render writes a new record.
func (t *Task) Render() []byte {
	lines := []string{
		"id: " + Plain(t.ID),
		"task: " + Quoted(t.Title),
		"profile: " + Plain(t.Profile),
		"owner: " + Quoted(t.Owner),
	}
	lines = append(lines, BlockList("scope", t.Scope)...)
	if len(t.Requires) > 0 {
		lines = append(lines, BlockList("requires", t.Requires)...)
	}
	lines = append(lines, "started_at: "+t.StartedAt, "checkpoint_at: "+t.CheckpointAt, "outcome: "+string(t.Outcome))
	lines = append(lines, t.Lines()...)
	return []byte(strings.Join(lines, "\n") + "\n")
}

// LineOf is the line of a key, or 1 for an absent one.
func (t *Task) LineOf(key string) int { return max(t.Front.Get(key).Line, 1) }

// InScope reports whether an entry of the scope contains a clean path.
func (t *Task) InScope(file string) bool {
	return slices.ContainsFunc(t.Scope, func(entry string) bool { return Contains(entry, file) })
}

// CleanScope drops ./, and doubled and trailing slashes.
func CleanScope(entry string) string { return path.Clean(entry) }

// Contains reports whether a clean scope entry is a path, or lies above it by whole segments.
func Contains(entry, file string) bool {
	rest, ok := strings.CutPrefix(file, entry)
	return entry == "." || ok && (rest == "" || rest[0] == '/')
}

// Quoted writes text as a JSON string without HTML escapes, which YAML reads too.
func Quoted(text string) string {
	var written strings.Builder
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(written.String(), "\n")
}

// Plain writes text with quotes only where YAML needs them.
func Plain(text string) string { return front.LenientYAML.Quote(text) }

// BlockList writes a key, and a line for each entry.
func BlockList(key string, entries []string) []string {
	lines := []string{key + ":"}
	for _, entry := range entries {
		lines = append(lines, "  - "+Plain(entry))
	}
	return lines
}
