package screen

import (
	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
)

// A Hint is a key with what it does here and now.
type Hint struct {
	Key, Verb string
}

// Footer shows as many hints as fit, and always the last ones.
func (t *Theme) Footer(hints, last []Hint, width int) string {
	draw := func(hints []Hint) (line string) {
		for _, hint := range hints {
			if hint.Key != "" {
				line += " " + t.Accent(hint.Key) + " " + t.Paint(checks.Quiet, hint.Verb) + " "
			}
		}
		return line
	}
	for len(hints) > 0 && ansi.StringWidth(draw(hints)+draw(last)) > width {
		hints = hints[:len(hints)-1]
	}
	return Fit(draw(hints)+draw(last), width)
}
