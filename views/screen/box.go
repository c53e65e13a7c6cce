package screen

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/views"
)

// A Box is a bordered part of the screen.
type Box struct {
	Title, Corner string
	Lines         []string
	Focused       bool
}

type border struct {
	topLeft, topRight, bottomLeft, bottomRight, horizontal, vertical string
}

var (
	lightBorder = border{"╭", "╮", "╰", "╯", "─", "│"}
	heavyBorder = border{"┏", "┓", "┗", "┛", "━", "┃"}
)

// Draw returns exactly height lines of a width. The focused box has a heavier border.
func (t *Theme) Draw(box Box, width, height int) []string {
	if width < 4 || height < 2 {
		return make([]string, max(height, 0))
	}
	border, style := lightBorder, t.tones[checks.Quiet]
	if box.Focused {
		border, style = heavyBorder, t.accent.Bold(false)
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
	topStart := border.topLeft + border.horizontal
	topEnd := strings.Repeat(border.horizontal, afterTitle) + border.topRight
	lines := []string{style.Render(topStart) + t.Bold(title) + style.Render(topEnd)}
	side := style.Render(border.vertical)
	for i := range height - 2 {
		line := ""
		if i < len(box.Lines) {
			line = box.Lines[i]
		}
		lines = append(lines, side+Fit(line, width-2)+side)
	}
	bottom := strings.Repeat(border.horizontal, beforeCorner) + corner + border.horizontal
	return append(lines, style.Render(border.bottomLeft+bottom+border.bottomRight))
}
