package views

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"brainwatch/model"
)

// Diff returns a Change as a unified diff, with its paths spelled by show. It keeps the files' own bytes.
func Diff(change model.Change, show func(abs string) string) string {
	var text strings.Builder
	for _, edit := range change.Edits {
		from, to := "a/"+Clean(show(edit.Path)), "b/"+Clean(show(edit.Path))
		if !edit.Before.Exists {
			from = "/dev/null"
		}
		if !edit.After.Exists {
			to = "/dev/null"
		}
		before, context := string(edit.Before.Data), udiff.DefaultContextLines
		if edit.Sealed {
			context = 0
		}
		edits := udiff.Lines(before, string(edit.After.Data))
		unified, _ := udiff.ToUnified(from, to, before, edits, context) // its own edits always apply
		if unified == "" {
			unified = fmt.Sprintf("--- %s\n+++ %s\n", from, to)
		}
		text.WriteString(unified)
	}
	for _, move := range change.Moves {
		fmt.Fprintf(&text, "rename from %s\nrename to %s\n", Clean(show(move.From)), Clean(show(move.To)))
	}
	return text.String()
}
