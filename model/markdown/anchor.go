package markdown

import (
	"strings"
	"unicode"
)

// Anchor is the anchor that GitHub gives the first heading with some text.
func Anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_':
			return r
		}
		return -1
	}, strings.ToLower(heading))
}
