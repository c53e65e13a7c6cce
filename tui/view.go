package tui

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/views"
	"brainwatch/views/screen"
)

func (d *dashboard) View() string {
	switch {
	case d.width == 0:
		return ""
	case d.state == nil:
		progress := views.Progress(d.options.Workspace.Progress)
		return screen.Fit(" "+d.theme.Accent("brainwatch")+"  "+progress+"…", d.width)
	case d.height < minimumRows:
		return d.header()
	case d.form != nil:
		return d.form.view(d)
	}
	layout := d.layout()
	left := d.theme.Draw(d.listBox(layout), layout.list.width, layout.list.height)
	body := d.theme.Draw(d.detailBox(layout), layout.detail.width, layout.detail.height)
	if layout.detail.x == 0 {
		body = append(left, body...)
	} else {
		for i := range body {
			body[i] = left[i] + body[i]
		}
	}
	above := []string{d.header(), d.tabs()}
	below := []string{screen.Fit(d.statusLine(), d.width), d.footer()}
	return strings.Join(slices.Concat(above, body, below), "\n")
}

func (d *dashboard) statusLine() string {
	switch {
	case d.prompt != nil:
		return d.prompt.view(d.theme, d.width)
	case d.refusal != "":
		return " " + d.theme.Paint(checks.Attention, d.refusal)
	case d.status.Text == "" && d.headline.sourceless && (d.inOverlay() || d.form != nil):
		return "" // one is being started
	case d.status.Text == "":
		return " " + d.theme.Paint(checks.Bad, d.headline.problem)
	}
	return " " + d.theme.Paint(d.status.Tone, d.status.Text)
}

// listBox draws only the rows in sight.
func (d *dashboard) listBox(layout layout) screen.Box {
	l, width := d.current(), layout.list.width-2
	box := screen.Box{Title: l.title, Focused: !d.inDetail()}
	if l.subtitle != "" {
		box.Title += " (" + l.subtitle + ")"
	}
	if len(l.orders) > 0 {
		box.Title += ", " + l.orders[l.order]
	}
	if l.filter() != "" {
		box.Title += " /" + l.filter()
	}
	if below := len(l.shown) - l.top - layout.listRows(); below > 0 {
		box.Corner = fmt.Sprintf("↓ %d more", below)
	}
	for at := l.top; at < min(len(l.shown), l.top+layout.listRows()) && width > 0; at++ {
		item := l.at(at)
		cursor := screen.Cursor{Selected: at == l.cursor, Marked: l.marks[item.key]}
		box.Lines = append(box.Lines, d.theme.Row(item.Row, cursor, width))
	}
	if why := l.empty; len(l.shown) == 0 {
		if len(l.items) > 0 {
			why = "Nothing matches the filter."
		}
		for _, line := range screen.Wrap(why, width-2) {
			box.Lines = append(box.Lines, " "+line)
		}
	}
	return box
}

func (d *dashboard) detailBox(layout layout) screen.Box {
	box, page := screen.Box{Focused: d.inDetail()}, d.detail.page
	if page == nil {
		return box
	}
	top := max(0, min(d.detail.top, len(page.lines)-layout.detailRows()))
	end := min(len(page.lines), top+layout.detailRows())
	for _, line := range page.lines[top:end] {
		box.Lines = append(box.Lines, " "+line)
	}
	box.Title = page.title
	if end < len(page.lines) {
		box.Corner = fmt.Sprintf("↓ %d more", len(page.lines)-end)
	}
	return box
}
