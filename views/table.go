package views

import (
	"encoding/csv"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Table aligns rows under a header, which may be nil.
func Table(header []string, rows [][]string) string {
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	var widths []int
	rows = Each(rows, func(row []string) []string { return Each(row, Clean) })
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], ansi.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-ansi.StringWidth(cell)+2)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// CSV writes rows so that a spreadsheet takes no cell for a formula.
func CSV(header []string, rows [][]string) string {
	var text strings.Builder
	writer := csv.NewWriter(&text)
	records := Each(append([][]string{header}, rows...), func(row []string) []string { return Each(row, csvCell) })
	_ = writer.WriteAll(records) // a Builder cannot fail
	return text.String()
}

func csvCell(text string) string {
	text = Clean(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

// Indent puts a prefix before each line of a text.
func Indent(text, prefix string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString(prefix + line)
	}
	return indented.String()
}
