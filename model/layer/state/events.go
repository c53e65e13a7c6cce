package state

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"time"

	"brainwatch/model/dates"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

// EventNames is the vocabulary: first what brainwatch writes, then what only other tools do.
var EventNames = strings.Fields(`
	task.started task.checkpoint task.handed_over decision.recorded question.opened question.resolved
	task.evidence task.finished plan_start plan_verify plan_done plan_evidence
	projections.updated adr.proposed ledger.rotated

	task.refused task.gate session.started session.closed session.recovered session.archived
	provider.event.received provider.event.failed layout.migrated rules.vendored use_cases.ran
	prompts.reconciled prompts.pruned observation.recorded knowledge.derived knowledge.promoted knowledge.rejected`)

// An Envelope is what every event says, besides its name.
type Envelope struct {
	At               time.Time
	Head, Branch, By string
}

// Line is an event as the ledger stores it, without a newline. Other tools match it as text.
func (e Envelope) Line(payload Payload) string {
	start := compact(struct {
		TS     string `json:"ts"`
		Event  string `json:"event"`
		Head   string `json:"head"`
		Branch string `json:"branch"`
		By     string `json:"by"`
	}{dates.Format(e.At), payload.EventName(), e.Head, e.Branch, e.By})
	return strings.TrimSuffix(start, "}") + "," + strings.TrimPrefix(compact(payload), "{")
}

// compact is JSON without spaces or HTML escapes.
func compact[T any](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // events hold only texts and numbers
	return strings.TrimSuffix(out.String(), "\n")
}

// An Event is a well-formed line of a ledger.
type Event struct {
	Line int
	// Raw is the object as it is stored.
	Raw            json.RawMessage
	TS, Name, Head string
	// TaskID is task_id, or task where an event spells it so.
	TaskID string
}

// MarshalJSON gives the object as it is stored.
func (e Event) MarshalJSON() ([]byte, error) { return e.Raw, nil }

// Time is false where ts is no time.
func (e Event) Time() (time.Time, bool) { return dates.Parse(e.TS) }

// Text returns a key of the event: a string without its quotes, any other value as it is stored.
func (e Event) Text(key string) (text string, present bool) {
	for _, field := range e.Fields() {
		if field.Key == key {
			text, present = field.Text, true
		}
	}
	return text, present
}

// An EventField is one key of an event, with its value as Event.Text gives it.
type EventField struct {
	Key, Text string
}

// Fields returns all keys in their stored order.
func (e Event) Fields() []EventField {
	decoder := json.NewDecoder(bytes.NewReader(e.Raw))
	_, err := decoder.Token()
	var fields []EventField
	for err == nil && decoder.More() {
		var value json.RawMessage
		token, _ := decoder.Token() // Decode fails too if this does
		key, _ := token.(string)
		err = decoder.Decode(&value)
		fields = append(fields, EventField{key, jsonText(value)})
	}
	return fields
}

func jsonText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// ParseEvents reads a ledger, oldest event first. It also returns the numbers of the malformed lines.
func ParseEvents(data []byte) (events []Event, skipped []int) {
	for number, text := range eventLines(data) {
		if event, ok := parseEvent(number, text); ok {
			events = append(events, event)
		} else {
			skipped = append(skipped, number)
		}
	}
	return events, skipped
}

// EventsHolding is ParseEvents for the lines that hold a plain text, such as a task's id. It parses no other line.
func EventsHolding(data []byte, text string) []Event {
	wanted := []byte(text)
	return eventsWhere(data, func(line []byte) bool { return bytes.Contains(line, wanted) })
}

// UnknownEvents returns those whose name is not in the vocabulary.
func UnknownEvents(data []byte) []Event {
	events := eventsWhere(data, func(line []byte) bool {
		name, found := layer.LeadingEventName(line)
		return !found || !slices.Contains(EventNames, name)
	})
	return slices.DeleteFunc(events, func(event Event) bool { return slices.Contains(EventNames, event.Name) })
}

func eventsWhere(data []byte, wanted func(line []byte) bool) []Event {
	var events []Event
	for number, line := range eventLines(data) {
		if !wanted(line) {
			continue
		}
		if event, ok := parseEvent(number, line); ok {
			events = append(events, event)
		}
	}
	return events
}

func eventLines(data []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for line := range markdown.Lines(data) {
			text := bytes.TrimSpace(line.Text)
			if len(text) > 0 && !yield(line.Number, text) {
				return
			}
		}
	}
}

func parseEvent(number int, text []byte) (Event, bool) {
	var keys map[string]json.RawMessage // a struct would match keys in any letter case
	if json.Unmarshal(text, &keys) != nil || keys["ts"] == nil || keys["event"] == nil {
		return Event{}, false
	}
	task := keys["task_id"]
	if task == nil {
		task = keys["task"]
	}
	return Event{
		Line: number, Raw: text, TS: jsonText(keys["ts"]), Name: jsonText(keys["event"]),
		Head: jsonText(keys["head"]), TaskID: jsonText(task),
	}, true
}
