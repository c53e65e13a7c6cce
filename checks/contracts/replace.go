package contracts

import (
	"cmp"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/markdown"
)

// A replacement is text to put in the place of a span.
type replacement struct {
	span markdown.Span
	text string
}

// replacingAll is a fix that replaces one or more spans of a file.
func replacingAll(title, path string, edits []replacement) *checks.Fix {
	if len(edits) == 1 {
		return checks.ReplaceFix(title, path, edits[0].span, edits[0].text)
	}
	return &checks.Fix{Title: title, Apply: func(draft *checks.Draft) error {
		return draft.Edit(path, func(data []byte) ([]byte, error) { return replaced(data, edits), nil })
	}}
}

// changing is the title of a fix that writes over something. It names what goes.
func changing(what, old, now string) string {
	return fmt.Sprintf("change %s %q to %q", what, old, now)
}

// replaced makes, in one pass, replacements that do not overlap.
func replaced(data []byte, edits []replacement) []byte {
	byStart := func(a, b replacement) int { return cmp.Compare(a.span.Start, b.span.Start) }
	result, kept := make([]byte, 0, len(data)), 0
	for _, edit := range slices.SortedFunc(slices.Values(edits), byStart) {
		result = append(result, data[kept:edit.span.Start]...)
		result = append(result, edit.text...)
		kept = edit.span.End
	}
	return append(result, data[kept:]...)
}
