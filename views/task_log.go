package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks/layer/task"
	"brainwatch/model/layer/state"
)

// TaskLog gives each event a line, oldest first.
func TaskLog(log task.Log) string {
	if log.Total == 0 {
		return "No event matches.\n"
	}
	rows := Each(log.Events, func(event state.Event) []string {
		head := fmt.Sprintf("%.7s", event.Head)
		return []string{event.TS, event.Name, cmp.Or(event.TaskID, "—"), head, eventPayload(event)}
	})
	text := Table([]string{"TIME", "EVENT", "TASK", "HEAD", "DETAIL"}, rows)
	if log.Total > len(log.Events) {
		text += fmt.Sprintf("The last %d of %d events; --limit 0 shows all.\n", len(log.Events), log.Total)
	}
	return text
}

// unshownEventKeys have a column, or are too long to read in a line. The JSON has them all.
var unshownEventKeys = strings.Fields(`
	ts event head branch by task_id task inputs_hash scope_hash policy_sha256 contract`)

func eventPayload(event state.Event) string {
	var parts []string
	for _, field := range event.Fields() {
		if field.Text != "" && !slices.Contains(unshownEventKeys, field.Key) {
			parts = append(parts, field.Key+": "+field.Text)
		}
	}
	return strings.Join(parts, "; ")
}

// TaskMatches is the answer of task search.
type TaskMatches struct {
	Matches []task.Match `json:"matches"`
}

// Human gives each match a line, with a place that an editor can open.
func (m TaskMatches) Human() string {
	if len(m.Matches) == 0 {
		return "No record holds that text.\n"
	}
	var text strings.Builder
	for _, match := range m.Matches {
		line := fmt.Sprintf("%-10s  %s:%d  %s", match.Kind, match.Path, match.Line, match.Text)
		text.WriteString(Clean(line) + "\n")
	}
	return text.String()
}
