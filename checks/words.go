package checks

import (
	"fmt"
	"strings"
)

// Count puts a number before a noun, in the plural unless the number is one.
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "x"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// OneOf lists the values that are allowed, as in `"a", "b" or "c"`.
func OneOf[S ~string](values []S) string {
	var text strings.Builder
	for i, value := range values {
		switch {
		case i == 0:
		case i == len(values)-1:
			text.WriteString(" or ")
		default:
			text.WriteString(", ")
		}
		fmt.Fprintf(&text, "%q", string(value))
	}
	return text.String()
}

// Some lists names, and counts the rest when there are too many to read.
func Some(names []string) string {
	const most = 12
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
