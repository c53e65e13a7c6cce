package markdown

import (
	"regexp"
	"strings"
)

var itemMarker = regexp.MustCompile(`^\s*(?:[-*+]|\d{1,9}[.)])\s+(?:\[[ xX]\]\s+)?`)

// ListItem returns the text of a line that starts a list item, without its marker or check box.
func ListItem(line string) (string, bool) {
	marker := itemMarker.FindString(line)
	text := strings.TrimSpace(line[len(marker):])
	return text, marker != "" && text != ""
}
