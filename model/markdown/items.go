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

// Bullets is a section that lists items, which are Markdown already. Without items it is empty.
func Bullets(title string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "\n## " + title + "\n\n- " + strings.Join(items, "\n- ") + "\n"
}
