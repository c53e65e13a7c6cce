package screen

import (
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
}

// A Cursor says how a row stands out.
type Cursor struct {
	Selected, Marked bool
}

const barWidth = 5

// Row draws a row at a width.
func (t *Theme) Row(row Row, cursor Cursor, width int) string {
	if row.Heading {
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
	if row.Age != "" {
		end += paint(checks.Quiet, strings.Repeat(" ", max(1, 5-len(row.Age)))+row.Age)
	}
	title := views.Clean(row.Title)
	room := width - ansi.StringWidth(left+end) - 1
	reserved, tags := min(ansi.StringWidth(title), room/2), ""
	for _, tag := range row.Tags {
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
	return left + paint(checks.Plain, Fit(title, room)) + tags + end + paint(checks.Plain, " ")
}
