package screen

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/views"
)

// Fit cuts or pads a styled line to exactly a width.
func Fit(line string, width int) string {
	if ansi.StringWidth(line) > width {
		line = ansi.Truncate(line, max(width, 0), "…")
	}
	return line + strings.Repeat(" ", max(0, width-ansi.StringWidth(line)))
}

// Spread puts one styled text at each end of a line. The right one gives way.
func Spread(left, right string, width int) string {
	if gap := width - ansi.StringWidth(left) - ansi.StringWidth(right); gap > 0 {
		return left + strings.Repeat(" ", gap) + right
	}
	return Fit(left, width)
}

// Tail keeps the end of a plain text that is too wide, which suits paths and trails.
func Tail(text string, width int) string {
	if over := ansi.StringWidth(text) - width; over > 0 {
		return ansi.TruncateLeft(text, over+1, "…")
	}
	return text
}

// shorten keeps the end of a path or a trail, and the start of a sentence.
func shorten(text string, width int) string {
	if first, _, _ := strings.Cut(text, " "); strings.Contains(first, "/") || strings.Contains(text, "›") {
		return Tail(text, width)
	}
	return ansi.Truncate(text, width, "…")
}

// hardWrap breaks a styled line at a width, and keeps its spaces.
func hardWrap(line string, width int) []string {
	return strings.Split(ansi.Hardwrap(line, max(width, 1), true), "\n")
}

// Wrap breaks a plain text into lines.
func Wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(views.Clean(text), max(width, 1), ""), "\n")
}

// Printable is a line of a file as it can be measured and shown.
func Printable(line string) string {
	return views.Clean(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
}
