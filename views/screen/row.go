package screen

import (
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/views"
)

// A Row is one line of a list.
type Row struct {
	Heading bool
	Depth   int
	// Sign leads the title. Tags follow it, the most important first: a narrow list drops the last ones.
	Sign  checks.Tag
	Title string
	// IsPath keeps the end of a title that is too long, which is where the file's name is.
	IsPath bool
	Tags   []checks.Tag
	Bar    *checks.Bar
	Age    string
	// Hidden counts the rows that are folded away under this one.
	Hidden int
	// Columns line up from row to row, the most important first: a narrow list drops the last ones.
	Columns []Column
}

// A Column is a cell of a row. Each row of a list gives it the same width.
type Column struct {
	checks.Tag
	Width int
}

// IsLabel reports whether the row only titles those below. A heading that is folded stands for them.
func (r *Row) IsLabel() bool { return r.Heading && r.Hidden == 0 }

// A Cursor says how a row stands out.
type Cursor struct {
	Selected, Marked bool
}

const (
	barWidth = 5
	ageWidth = 5
	// narrowestTitle is the room that columns leave for a row's indent, title and tags.
	narrowestTitle = 38
)

// Row draws a row at a width.
func (t *Theme) Row(row Row, cursor Cursor, width int) string {
	if row.IsLabel() {
		return " " + t.Accent(Tail(views.Clean(row.Title), width-2))
	}
	paint := t.Paint
	if cursor.Selected {
		paint = func(tone checks.Tone, text string) string {
			if t.palette["selection"] == "" || tone == checks.Quiet {
				tone = checks.Plain
			}
			return t.selected.Inherit(t.tones[tone]).Render(views.Clean(text))
		}
	}
	gutter := map[Cursor]string{{}: "  ", {Selected: true}: "▸ ", {Marked: true}: " *", {true, true}: "▸*"}[cursor]
	left := paint(checks.Plain, gutter+strings.Repeat("  ", row.Depth))
	if row.Sign.Text != "" {
		left += paint(row.Sign.Tone, row.Sign.Text+" ")
	}
	end := ""
	if row.Bar != nil {
		filled := min(barWidth, (row.Bar.Value*barWidth+row.Bar.Total-1)/max(row.Bar.Total, 1))
		tone := checks.Good
		if row.Bar.Value > row.Bar.Total {
			tone = checks.Attention
		}
		end += paint(tone, " "+strings.Repeat("█", filled))
		end += paint(checks.Quiet, strings.Repeat("░", barWidth-filled))
	}
	for _, column := range fitting(row.Columns, width-narrowestTitle-ageWidth) {
		end += paint(column.Tone, " "+Fit(views.Clean(column.Text), column.Width))
	}
	if row.Age != "" || len(row.Columns) > 0 {
		end += paint(checks.Quiet, strings.Repeat(" ", max(1, ageWidth-len(row.Age)))+row.Age)
	}
	title, fold := views.Clean(row.Title), ""
	if row.Hidden > 0 {
		fold = " [+" + strconv.Itoa(row.Hidden) + "]"
	}
	room := width - ansi.StringWidth(left+end) - len(fold) - 1
	reserved, tags := min(ansi.StringWidth(title), room/2), ""
	for _, tag := range row.Tags {
		if len(row.Columns) > 0 && tag.Tone == checks.Quiet { // columns have taken enough of the title
			reserved = ansi.StringWidth(title)
		}
		next := tags + paint(tag.Tone, "  "+tag.Text)
		if ansi.StringWidth(next) > room-reserved {
			break
		}
		tags = next
	}
	room -= ansi.StringWidth(tags)
	if row.IsPath {
		title = Tail(title, room)
	}
	title = Fit(title, min(room, ansi.StringWidth(title)))
	gap := strings.Repeat(" ", max(0, room-ansi.StringWidth(title)))
	if fold != "" {
		left += paint(checks.Plain, title) + paint(checks.Active, fold)
		title = ""
	}
	return left + paint(checks.Plain, title+gap) + tags + end + paint(checks.Plain, " ")
}

// fitting returns the first columns, as many as there is room for.
func fitting(columns []Column, room int) []Column {
	for i, column := range columns {
		room -= column.Width + 1
		if room < 0 {
			return columns[:i]
		}
	}
	return columns
}
