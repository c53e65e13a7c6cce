package markdown

import (
	"fmt"
	"strings"
	"unicode"
)

// Cell returns text as it can stand in one cell of a table: on one line, with
// no | that would end the cell, and with no live HTML, link or image.
func Cell(text string) string {
	var out strings.Builder
	special := "<[]"
	if !hasOnlySimpleCode(text) {
		special += "`"
	}
	backslashes, inCode := 0, false
	for _, r := range oneLine(text) {
		isEscaped := backslashes%2 == 1
		switch {
		case !isEscaped && (r == '|' || !inCode && strings.ContainsRune(special, r)):
			out.WriteByte('\\')
		case r == '`' && !isEscaped:
			inCode = !inCode
		}
		if r == '\\' {
			backslashes++
		} else {
			backslashes = 0
		}
		out.WriteRune(r)
	}
	return out.String()
}

// LinkText returns text as it can stand between a link's square brackets.
func LinkText(text string) string {
	special := `\[]<`
	if !hasOnlySimpleCode(text) {
		special += "`"
	}
	var out strings.Builder
	inCode := false
	for _, r := range oneLine(text) {
		switch {
		case !inCode && strings.ContainsRune(special, r):
			out.WriteByte('\\')
		case r == '`':
			inCode = !inCode
		}
		out.WriteRune(r)
	}
	return out.String()
}

// hasOnlySimpleCode reports whether every backtick is half of a `pair`.
func hasOnlySimpleCode(text string) bool {
	return strings.Count(text, "`")%2 == 0 && !strings.Contains(text, "``") && !strings.Contains(text, "\\`")
}

// LinkTarget returns a file's path as it can stand between a link's
// parentheses. Percent-decoding gives the path back.
func LinkTarget(path string) string {
	var out strings.Builder
	for _, c := range []byte(path) {
		if c <= ' ' || c == unicode.MaxASCII || strings.IndexByte("%()<>[]\\\"`|#?&", c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// oneLine turns each run of line breaks and control characters into a space.
func oneLine(text string) string {
	parts := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
	})
	return strings.TrimSpace(strings.Join(parts, " "))
}
