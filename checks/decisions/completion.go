package decisions

import (
	"bytes"
	"regexp"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

var statusHeading = regexp.MustCompile(`(?i)^#{1,6}\s+status:?$`)

func complete(view checks.View, slot checks.Slot) checks.Expected {
	if _, ok := checks.Get[*decisions.Record](view, slot.Path); !ok {
		return checks.Expected{}
	}
	switch slot.Key {
	case "status":
		return checks.ExpectStatuses(anyState)
	case decisions.SupersedesKey, decisions.SupersededByKey:
		return checks.ExpectNames(view, slot, func(to *decisions.Record) string { return to.ID })
	}
	word, isStatus := statusInBody(slot)
	if !isStatus {
		return checks.Expected{}
	}
	expected := checks.ExpectStatuses(anyState)
	expected.Span = word
	if typed := string(slot.Data[word.Start:word.End]); typed == "" || typed != strings.ToLower(typed) {
		for i, status := range expected.Statuses {
			expected.Statuses[i] = strings.ToUpper(status[:1]) + status[1:]
		}
	}
	return expected
}

// statusInBody finds the first word behind a Status label, or below a Status heading.
func statusInBody(slot checks.Slot) (markdown.Span, bool) {
	if word, labelled := slot.BehindStatusLabel(); labelled {
		return word, true
	}
	above := bytes.TrimSpace(slot.Data[:slot.Offset-len(slot.Before)])
	lastLine := above[bytes.LastIndexByte(above, '\n')+1:]
	return slot.WordFrom(0), statusHeading.Match(lastLine) && !strings.ContainsAny(slot.Before, " #")
}
