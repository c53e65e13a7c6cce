package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/views"
	"brainwatch/views/screen"
)

const (
	caret = "▏"
	// optionRows and textRows are the most lines that the focused field takes for these.
	optionRows = 5
	textRows   = 6
	widestForm = 72
	// labelColumn is where the values start.
	labelColumn = 16
	// formTop leaves the header in sight.
	formTop = 1
)

// formLayout puts the fields in the place of the list, and the diff in that of the detail.
func (d *dashboard) formLayout() layout {
	height := max(0, d.height-formTop-linesBelow)
	if d.width >= stackBelow {
		width := min(widestForm, d.width*9/20)
		return layout{list: rect{0, formTop, width, height}, detail: rect{width, formTop, d.width - width, height}}
	}
	lines, _, _ := d.form.lines(d.theme, d.width-2)
	above := min(len(lines)+2, height*3/5)
	return layout{list: rect{0, formTop, d.width, above}, detail: rect{0, formTop + above, d.width, height - above}}
}

func (f *filling) view(d *dashboard) string {
	layout := d.formLayout()
	fields := d.theme.Draw(f.fieldsBox(d.theme, layout), layout.list.width, layout.list.height)
	body := d.theme.Draw(f.diffBox(layout), layout.detail.width, layout.detail.height)
	if layout.detail.x == 0 {
		body = append(fields, body...)
	} else {
		for i := range body {
			body[i] = fields[i] + body[i]
		}
	}
	status := d.statusLine()
	if f.doubt != "" {
		status = " " + d.theme.Paint(checks.Attention, f.doubt)
	}
	below := []string{screen.Fit(status, d.width), screen.Fit(" "+f.footer(d), d.width)}
	return strings.Join(slices.Concat([]string{d.header()}, body, below), "\n")
}

// fieldsBox scrolls so that the focused field is in sight.
func (f *filling) fieldsBox(theme *screen.Theme, layout layout) screen.Box {
	lines, from, to := f.lines(theme, layout.list.width-2)
	top := min(from, max(0, to-layout.listRows()))
	box := screen.Box{Title: f.question, Focused: true, Lines: lines[top:]}
	if top > 0 || len(lines) > layout.listRows() {
		box.Corner = fmt.Sprintf("field %d of %d", f.focus+1, len(f.fields))
	}
	return box
}

func (f *filling) diffBox(layout layout) screen.Box {
	box := screen.Box{Title: "What this writes"}
	if f.verdict == nil {
		return box
	}
	lines := f.verdict.page.lines
	top := max(0, min(f.diff.YOffset, len(lines)-layout.detailRows()))
	end := min(len(lines), top+layout.detailRows())
	box.Lines = views.Each(lines[top:end], func(line string) string { return " " + line })
	if end < len(lines) {
		box.Corner = fmt.Sprintf("↓ %d more", len(lines)-end)
	}
	return box
}

// lines draws all fields, and says which lines are those of the focused one.
func (f *filling) lines(theme *screen.Theme, width int) (lines []string, from, to int) {
	for i := range f.fields {
		drawn := f.fieldLines(theme, i, width)
		if i == f.focus {
			from, to = len(lines), len(lines)+len(drawn)
		}
		lines = append(lines, drawn...)
	}
	return lines, from, to
}

// fieldLines is a field's name and value. The focused one adds its question and its options.
func (f *filling) fieldLines(theme *screen.Theme, index, width int) []string {
	field, answer, isFocused := f.fields[index], f.answer(index), index == f.focus
	room := max(1, width-labelColumn-1)
	var lines []string
	switch {
	case !isFocused:
		lines = []string{field.summary(theme, answer)}
	case !field.isChoice():
		lines = field.editorLines(theme, room)
	}
	note := func(tone checks.Tone, text string) {
		for _, line := range screen.Wrap(text, room) {
			lines = append(lines, theme.Paint(tone, line))
		}
	}
	if isFocused && field.input.Prompt != "" && !strings.EqualFold(field.input.Prompt, field.input.Name) {
		note(checks.Quiet, field.input.Prompt)
	}
	problem := answer.problem
	if isFocused && f.failure != nil {
		problem = cmp.Or(problem, reasonOf(f.failure))
	}
	if problem != "" && (problem != needsAnswer || field.wasLeft) {
		note(checks.Bad, "✖ "+problem)
	}
	if isFocused {
		lines = append(lines, field.optionLines(theme, answer, room)...)
	}
	label := field.label(theme, isFocused)
	for i := range lines {
		lines[i] = screen.Fit(label, labelColumn) + lines[i]
		label = ""
	}
	return lines
}

func (f *field) label(theme *screen.Theme, isFocused bool) string {
	name := ansi.Truncate(views.Clean(strings.ToLower(f.input.Name)), labelColumn-4, "…")
	if f.input.Required {
		name += "*"
	}
	if isFocused {
		return theme.Accent("▸ " + name)
	}
	return "  " + theme.Bold(name)
}

// summary is the value in one line.
func (f *field) summary(theme *screen.Theme, answer answer) string {
	value := cmp.Or(f.picked, f.text())
	if f.isArtifact() {
		value = cmp.Or(answer.value, value)
	}
	first, rest, _ := strings.Cut(value, "\n")
	note := f.choice().Label
	switch at := indexOfOption(answer.options, value); {
	case value == "":
		note = cmp.Or(f.input.Prompt, "not set")
	case rest != "":
		note = "and " + checks.Count(strings.Count(rest, "\n")+1, "more line")
	case f.isArtifact() && at >= 0 && answer.options[at].label != value:
		note = answer.options[at].label
	}
	if first != "" {
		first += "  "
	}
	return screen.Printable(first) + theme.Paint(checks.Quiet, note)
}

// editorLines draws its own caret, which must show without colour too.
func (f *field) editorLines(theme *screen.Theme, width int) []string {
	before, after := f.aroundCaret()
	if !f.isText() {
		return []string{screen.Tail(views.Clean(before), max(1, width-2)) + theme.Accent(caret) + views.Clean(after)}
	}
	wrap := func(text string) []string {
		clean := strings.Join(views.Each(strings.Split(text, "\n"), screen.Printable), "\n")
		return strings.Split(ansi.Hardwrap(clean, width, true), "\n")
	}
	lines, at := wrap(before+caret+after), len(wrap(before+caret))-1
	top := max(0, at-textRows+1)
	return lines[top:min(len(lines), top+textRows)]
}

func (f *field) optionLines(theme *screen.Theme, answer answer, width int) []string {
	options, chosen := answer.options, f.picked
	switch {
	case f.isChoice():
		options = choiceOptions(f.input)
	case f.isArtifact():
		chosen = cmp.Or(chosen, answer.value)
	}
	at := indexOfOption(options, chosen)
	top := max(0, at-optionRows+1)
	end := min(len(options), top+optionRows)
	var lines []string
	for i := top; i < end; i++ {
		line := "○ " + views.Clean(options[i].label)
		if i == at {
			line = theme.Accent("● " + options[i].label)
		}
		line += "  " + theme.Paint(checks.Quiet, options[i].note)
		if i == at && f.isChoice() { // it may be a sentence, which has to be read before it is chosen
			lines = append(lines, strings.Split(ansi.Wrap(line, width, ""), "\n")...)
		} else {
			lines = append(lines, line)
		}
	}
	if end < len(options) {
		lines = append(lines, theme.Paint(checks.Quiet, fmt.Sprintf("  ↓ %d more", len(options)-end)))
	}
	return lines
}

// footer shows the keys that work in the focused field, the likeliest first.
func (f *filling) footer(d *dashboard) string {
	var shown []key.Binding
	offer := func(wanted bool, keys, verb string) {
		if wanted {
			painted := key.WithHelp(d.theme.Accent(keys), d.theme.Paint(checks.Quiet, verb))
			shown = append(shown, key.NewBinding(key.WithKeys(keys), painted))
		}
	}
	verb, hasField := cmp.Or(f.action.Verb, "write"), len(f.fields) > 0
	if f.doubt != "" {
		offer(true, "y", "yes")
		offer(true, "any other key", "no")
	} else {
		offer(f.isOnLast(), "enter", verb)
		offer(!f.isOnLast(), "enter", "next")
		offer(!f.isOnLast(), "ctrl+s", verb)
		offer(true, "esc", "cancel")
		offer(hasField && len(f.answer(f.focus).options) > 0, "↑↓", "pick")
		offer(hasField && f.fields[f.focus].isText(), "ctrl+j", "new line")
		offer(f.focus > 0, "shift+tab", "back")
		offer(f.verdict != nil && len(f.verdict.page.lines) > d.formLayout().detailRows(), "pgdn", "scroll")
	}
	return help.Model{Width: d.width - 1, ShortSeparator: "  "}.ShortHelpView(shown)
}
