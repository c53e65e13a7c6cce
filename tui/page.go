package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/model"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// A page is the text of the detail box. It is filled off the loop, so it may read files and plan writes.
type page struct {
	subject
	theme     *screen.Theme
	keys      keymap.Map
	workspace *workspace.Workspace
	state     *workspace.State
	cache     *renderCache

	title string
	lines []string
	write *write
}

// A renderCache spares glamour when an edit elsewhere redraws the same text. One page loads at a time,
// so it needs no lock.
type renderCache struct {
	entries map[renderKey][]string
}

type renderKey struct {
	text  string
	width int
}

func (p *page) say(tone checks.Tone, format string, args ...any) {
	for _, line := range screen.Wrap(fmt.Sprintf(format, args...), p.width) {
		p.lines = append(p.lines, p.theme.Paint(tone, line))
	}
}

// labelled puts a short label before a text, and indents the lines that the text wraps to.
func (p *page) labelled(tone checks.Tone, label, text string) {
	const column = 9
	for _, line := range screen.Wrap(text, p.width-column) {
		p.lines = append(p.lines, p.theme.Paint(tone, screen.Fit(label, column))+line)
		label = ""
	}
}

// table lists fields, with their texts lined up.
func (p *page) table(fields []checks.Field) {
	column := 0
	for _, field := range fields {
		column = min(max(column, ansi.StringWidth(views.Clean(field.Label))+2), p.width/2)
	}
	for _, field := range fields {
		label := views.Clean(field.Label)
		if field == (checks.Field{}) {
			p.gap()
			continue
		}
		for _, line := range screen.Wrap(field.Text, p.width-column) {
			p.lines = append(p.lines, p.theme.Paint(toneOfLabel(label), screen.Fit(label, column))+line)
			label = ""
		}
	}
}

// toneOfLabel colours a label that starts with a verdict.
func toneOfLabel(label string) checks.Tone {
	switch sign, _, _ := strings.Cut(label, " "); sign {
	case screen.SeverityMark(checks.Error).Text:
		return checks.Bad
	case "✓":
		return checks.Good
	}
	return checks.Quiet
}

func (p *page) gap() {
	if len(p.lines) > 0 && p.lines[len(p.lines)-1] != "" {
		p.lines = append(p.lines, "")
	}
}

func (p *page) markdown(text string) {
	const mostCached = 64
	key := renderKey{text, p.width}
	if p.asRaw {
		p.lines = append(p.lines, p.theme.Plain(text, p.width)...)
		return
	}
	if _, known := p.cache.entries[key]; !known {
		if p.cache.entries == nil || len(p.cache.entries) > mostCached {
			p.cache.entries = map[renderKey][]string{}
		}
		p.cache.entries[key] = p.theme.Markdown(text, p.width)
	}
	p.lines = append(p.lines, p.cache.entries[key]...)
}

func (p *page) excerpt(abs string, line, around int) {
	if data, err := model.ReadFile(p.state.Disk, abs); err == nil && line > 0 && !p.state.Sealed(abs) {
		p.lines = append(p.lines, p.theme.Excerpt(data, line, around, p.width)...)
	}
}

// artifact shows what an artifact is, and what it says.
func (p *page) artifact(artifact checks.Artifact) {
	p.title = cmp.Or(p.title, p.state.Show(artifact.Abs()))
	facts := []string{artifact.Type, artifact.Status, artifact.Author}
	for _, tag := range p.item.allTags() { // a narrow list drops some of them
		if p.item.artifact != nil && p.item.offer == nil && !slices.Contains(facts, tag.Text) {
			facts = append(facts, tag.Text)
		}
	}
	p.say(checks.Quiet, "%s", strings.Join(slices.DeleteFunc(facts, isEmpty), " · "))
	if p.item.fields != nil && !artifact.Sealed {
		p.table(p.item.fields())
	}
	p.gap()
	switch text, err := p.state.Text(artifact); {
	case artifact.Sealed:
		p.sealed()
	case err != nil:
		p.say(checks.Bad, "%v", err)
	case strings.EqualFold(filepath.Ext(artifact.Path), ".md"):
		p.markdown(text)
	default:
		p.lines = append(p.lines, p.theme.Plain(text, p.width)...)
	}
}

func (p *page) sealed() { p.say(checks.Attention, "%s", views.SealedNotice) }

func isEmpty(text string) bool { return text == "" }
