package screen

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/markdown"
)

// Excerpt draws the lines around one, with their numbers.
func (t *Theme) Excerpt(data []byte, at, around, width int) []string {
	var lines []string
	digits := len(fmt.Sprint(at + around))
	for line := range markdown.Lines(data) {
		if line.Number > at+around {
			break
		}
		if line.Number < at-around {
			continue
		}
		text := Printable(string(line.Text[:min(len(line.Text), 8*width)]))
		gutter := fmt.Sprintf("%*d │ ", digits, line.Number)
		if line.Number != at {
			lines = append(lines, t.Paint(checks.Quiet, "  "+gutter)+text)
			continue
		}
		gutter = "▸ " + gutter
		for _, part := range hardWrap(text, width-digits-5) {
			lines = append(lines, t.Accent(gutter)+t.Bold(part))
			gutter = strings.Repeat(" ", digits+2) + " │ "
		}
	}
	return lines
}
