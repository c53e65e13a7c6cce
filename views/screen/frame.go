package screen

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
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

// Wrap breaks a plain text into lines.
func Wrap(text string, width int) []string {
	return strings.Split(ansi.Wrap(views.Clean(text), max(width, 1), ""), "\n")
}

// A Box is a bordered part of the screen.
type Box struct {
	Title, Corner string
	Lines         []string
	Focused       bool
}

// Draw returns exactly height lines of a width. The focused box has a heavier border.
func (t *Theme) Draw(box Box, width, height int) []string {
	if width < 4 || height < 2 {
		return make([]string, max(height, 0))
	}
	border, style := []string{"╭", "╮", "╰", "╯", "─", "│"}, t.tones[checks.Quiet]
	if box.Focused {
		border, style = []string{"┏", "┓", "┗", "┛", "━", "┃"}, t.accent.Bold(false)
	}
	label := func(text string) (string, int) {
		if text == "" || width < 8 {
			return "", width - 3
		}
		text = " " + shorten(views.Clean(text), width-6) + " "
		return text, width - 3 - ansi.StringWidth(text)
	}
	title, afterTitle := label(box.Title)
	corner, beforeCorner := label(box.Corner)
	lines := []string{style.Render(border[0]+border[4]) + t.Bold(title) + style.Render(strings.Repeat(border[4], afterTitle)+border[1])}
	side := style.Render(border[5])
	for i := range height - 2 {
		line := ""
		if i < len(box.Lines) {
			line = box.Lines[i]
		}
		lines = append(lines, side+Fit(line, width-2)+side)
	}
	return append(lines, style.Render(border[2]+strings.Repeat(border[4], beforeCorner)+corner+border[4]+border[3]))
}

// A Hint is a key with what it does here and now.
type Hint struct {
	Key, Verb string
}

// Footer shows as many hints as fit, and always the last ones.
func (t *Theme) Footer(hints, last []Hint, width int) string {
	draw := func(hints []Hint) (line string) {
		for _, hint := range hints {
			if hint.Key != "" {
				line += " " + t.Accent(hint.Key) + " " + t.Paint(checks.Quiet, hint.Verb) + " "
			}
		}
		return line
	}
	for len(hints) > 0 && ansi.StringWidth(draw(hints)+draw(last)) > width {
		hints = hints[:len(hints)-1]
	}
	return Fit(draw(hints)+draw(last), width)
}
