// Package views turns data into text: reports, tables, diffs and the JSON that
// commands and the MCP server share. It reads no file and keeps no state.
package views

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl is true of what could move the cursor, or reorder the text around it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r >= 0x202A && r <= 0x202E || r >= 0x2066 && r <= 0x2069 || r == 0x2028 || r == 0x2029
}

// Clean makes text safe to show on one line of a terminal.
//
// invariant: Text from files never steers the terminal (project.invariants.md)
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || r == '\r':
			return ' '
		case r == '\uFEFF':
			return -1
		case isControl(r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// CleanLines is Clean for text that keeps its line ends and tabs.
func CleanLines(text string) string {
	lines := strings.Split(text, "\r\n")
	for i, line := range lines {
		lines[i] = strings.Map(func(r rune) rune {
			if isControl(r) && r != '\n' && r != '\t' {
				return utf8.RuneError
			}
			return r
		}, line)
	}
	return strings.Join(lines, "\r\n")
}

// JSON writes one value, with every control character escaped.
func JSON[T any](out io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	data, unescaped := encoded.Bytes(), func(r rune) bool { return r >= 0x7F && isControl(r) }
	for {
		i := bytes.IndexFunc(data, unescaped)
		if i < 0 {
			_, err := out.Write(data)
			return err
		}
		r, size := utf8.DecodeRune(data[i:])
		if _, err := fmt.Fprintf(out, `%s\u%04x`, data[:i], r); err != nil {
			return err
		}
		data = data[i+size:]
	}
}

// OrNull is nil for the empty text, which JSON shows as null.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// Each converts a list, and never gives nil, which JSON would show as null.
func Each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
