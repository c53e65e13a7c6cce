package checks

import (
	"iter"
	"regexp"
	"strings"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A Slot is a place where someone is typing. Its file need not parse.
type Slot struct {
	// Path is from the source's root.
	Path string
	Data []byte
	// Offset is where the cursor stands. Before and After are its line on either side.
	Offset        int
	Before, After string
	// Key is the YAML key whose value is being typed, with a dot between the keys of nested maps, or "".
	Key string
	// InWikiLink is set behind a "[[" that is still open, in a value or in prose.
	InWikiLink bool
}

// Expected is what may be written in a Slot. The zero value offers nothing.
type Expected struct {
	Statuses []string
	// Names yields each text that would name an artifact, with that artifact, in no order.
	Names iter.Seq2[string, Ref]
	// Span is what a choice replaces. It is zero for the slot's YAML value or wiki link.
	Span markdown.Span
}

// ExpectStatuses offers statuses, in their order.
func ExpectStatuses[S ~string](statuses []S) Expected {
	var expected Expected
	for _, status := range statuses {
		expected.Statuses = append(expected.Statuses, string(status))
	}
	return expected
}

// ExpectNames offers the name of each document but the slot's own. A name of "" leaves a document out.
// It is asked of every document after every keystroke, so it must be cheap.
func ExpectNames[D model.Document](view View, slot Slot, name func(document D) string) Expected {
	return Expected{Names: func(yield func(string, Ref) bool) {
		view.reads.addEverything()
		for each := range view.world.snapshot.EachDocument() {
			document, ok := each.(D)
			head := each.Head()
			if !ok || head.Path == slot.Path || head.Auxiliary {
				continue
			}
			if text := name(document); text != "" && !yield(text, view.Ref(head.Path)) {
				return
			}
		}
	}}
}

var statusLabel = regexp.MustCompile(`(?i)^\s*(?:[-*+]\s+)?[*_]*status[*_]*:[*_]*\s*`)

// BehindStatusLabel returns the word at the cursor, if it is the first behind a label such as "- **Status:**".
func (s Slot) BehindStatusLabel() (markdown.Span, bool) {
	label := statusLabel.FindString(s.Before)
	return s.WordFrom(len(label)), label != "" && !strings.Contains(s.Before[len(label):], " ")
}

var wordRest = regexp.MustCompile(`^[\pL\pM\pN]*`)

// WordFrom runs from a byte of Before to the end of the word at the cursor.
func (s Slot) WordFrom(column int) markdown.Span {
	return markdown.Span{Start: s.Offset - len(s.Before) + column, End: s.Offset + len(wordRest.FindString(s.After))}
}
