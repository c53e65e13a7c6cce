// Package views turns data into text: reports, tables, diffs and the JSON that
// commands and the MCP server share. It reads no file and keeps no state.
package views

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// isControl is true of what could move the cursor, or reorder the text around it.
func isControl(r rune) bool {
	reorders := r >= 0x202A && r <= 0x202E || r >= 0x2066 && r <= 0x2069
	breaksLine := r == 0x2028 || r == 0x2029
	return unicode.IsControl(r) || reorders || breaksLine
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
