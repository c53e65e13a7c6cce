package screen

import (
	"fmt"

	"github.com/aymanbagabas/go-udiff"
	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/views"
)

// Folded draws the edit of a generated file as one line, which counts the lines that it adds and removes.
func (t *Theme) Folded(edit model.Edit, show func(abs string) string, width int) string {
	counts := map[udiff.OpKind]int{}
	for _, hunk := range hunksOf(string(edit.Before.Data), string(edit.After.Data), 0) {
		for _, line := range hunk.Lines {
			counts[line.Kind]++
		}
	}
	note := fmt.Sprintf(" (generated, +%d -%d)", counts[udiff.Insert], counts[udiff.Delete])
	path := Tail(views.Clean(show(edit.Path)), max(1, width-len(note)))
	return t.Paint(checks.Quiet, ansi.Truncate(path+note, width, "…"))
}
