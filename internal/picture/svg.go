package main

import (
	"fmt"
	"html"
	"image/color"
	"strings"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
)

const (
	cellWidth, cellHeight, margin = 8, 17, 12
	paper, ink                    = "#16181d", "#d8dee9"
)

// A run is neighbouring cells of one style.
type run struct {
	style         uv.Style
	column, width int
	text          string
}

func svg(screen *vt.Emulator) string {
	var out strings.Builder
	const font = `font-size="13.3" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace"`
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" %s>`+"\n",
		columns*cellWidth+2*margin, rows*cellHeight+2*margin, font)
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", paper)
	for row := range rows {
		for _, run := range runsOf(screen, row) {
			run.draw(&out, margin+row*cellHeight)
		}
		out.WriteString("\n")
	}
	return out.String() + "</svg>\n"
}

func runsOf(screen *vt.Emulator, row int) []run {
	var runs []run
	for column := range columns {
		cell := screen.CellAt(column, row)
		if len(runs) == 0 || !runs[len(runs)-1].style.Equal(&cell.Style) {
			runs = append(runs, run{style: cell.Style, column: column})
		}
		runs[len(runs)-1].text += cell.Content
		runs[len(runs)-1].width++
	}
	return runs
}

// draw places each word on the grid, since the reader's font may be of any width.
func (r run) draw(out *strings.Builder, top int) {
	fore, back := hex(r.style.Fg, ink), hex(r.style.Bg, paper)
	if r.style.Attrs&uv.AttrReverse != 0 {
		fore, back = back, fore
	}
	left := margin + r.column*cellWidth
	if back != paper {
		const rectangle = `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`
		fmt.Fprintf(out, rectangle, left, top, r.width*cellWidth, cellHeight, back)
	}
	weight := ""
	if r.style.Attrs&uv.AttrBold != 0 {
		weight = ` font-weight="bold"`
	}
	for word := range strings.SplitSeq(r.text, " ") {
		width := utf8.RuneCountInString(word) * cellWidth
		if word != "" {
			const text = `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`
			fmt.Fprintf(out, text, left, top+13, width, fore, weight, html.EscapeString(word))
		}
		left += width + cellWidth
	}
}

func hex(colour color.Color, otherwise string) string {
	if colour == nil {
		return otherwise
	}
	r, g, b, _ := colour.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
