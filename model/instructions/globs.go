package instructions

import (
	"strings"

	"brainwatch/model/front"
)

// GlobsIn reads a list of globs, or one text that is split at the commas outside braces.
func GlobsIn(value front.Value) []string {
	if value.Kind == front.List {
		return value.Texts()
	}
	text := strings.TrimSpace(value.Text)
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && strings.Count(text, "]") == 1 {
		text = text[1 : len(text)-1] // a list that was read as the rest of its line
	}
	var globs []string
	depth, start := 0, 0
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || text[i] == ',' && depth == 0:
			if glob := strings.Trim(text[start:i], " \t\n\"'"); glob != "" {
				globs = append(globs, glob)
			}
			start = i + 1
		case text[i] == '{':
			depth++
		case text[i] == '}' && depth > 0:
			depth--
		}
	}
	return globs
}
