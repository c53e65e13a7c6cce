package contracts

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// A changedLine is one that only one side of a file has.
type changedLine struct {
	text string
	// number counts on the side that has the line.
	number  int
	removed bool
}

// changedLines compares two versions, of which either may be nil. It uses an anchored diff, since one
// that bounds its search takes the whole middle of a much edited file for changed.
func changedLines(before, after *version) []changedLine {
	unified := string(diff.Diff("", []byte(valueOf(before).text), "", []byte(valueOf(after).text)))
	var lines []changedLine
	var old, now, length int
	for line := range strings.Lines(unified[max(0, strings.Index(unified, "@@")):]) {
		switch line[0] {
		case '@':
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &old, &length, &now) // it is always of this form
		case '-':
			lines = append(lines, changedLine{text: line[1:], number: old, removed: true})
			old++
		case '+':
			lines = append(lines, changedLine{text: line[1:], number: now})
			now++
		case ' ':
			old++
			now++
		}
	}
	return lines
}
