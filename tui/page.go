package tui

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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

// A renderCache spares glamour when an edit elsewhere redraws the same text. One page loads at a time, so it needs no lock.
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
		p.lines, label = append(p.lines, p.theme.Paint(tone, screen.Fit(label, column))+line), ""
	}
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
	if data, err := model.ReadFile(model.RealDisk{}, abs); err == nil && line > 0 && !p.state.Sealed(abs) {
		p.lines = append(p.lines, p.theme.Excerpt(data, line, around, p.width)...)
	}
}

// artifact shows what an artifact is, and what it says.
func (p *page) artifact(artifact checks.Artifact) {
	p.title = cmp.Or(p.title, p.state.Show(artifact.Abs()))
	facts := []string{artifact.Type, artifact.Status, artifact.Author}
	for _, tag := range p.item.Tags { // a narrow list drops some of them
		if p.item.artifact != nil && p.item.offer == nil && !slices.Contains(facts, tag.Text) {
			facts = append(facts, tag.Text)
		}
	}
	p.say(checks.Quiet, "%s", strings.Join(slices.DeleteFunc(facts, isEmpty), " · "))
	p.gap()
	switch text, err := workspace.Text(artifact); {
	case artifact.Sealed:
		p.say(checks.Attention, "This exploration is sealed while its inquiry is open. Only its author can read it.")
	case err != nil:
		p.say(checks.Bad, "%v", err)
	case strings.EqualFold(filepath.Ext(artifact.Path), ".md"):
		p.markdown(text)
	default:
		p.lines = append(p.lines, p.theme.Plain(text, p.width)...)
	}
}

func isEmpty(text string) bool { return text == "" }

func (p *page) objections(tone checks.Tone, label string, objections []checks.Objection) {
	for _, objection := range objections {
		p.labelled(tone, label, objection.Message+" ("+objection.Rule+")")
		for _, offender := range objection.Offenders {
			p.labelled(tone, "", fmt.Sprintf("• %s, %s %s", offender.ID, offender.Status, offender.Type))
		}
	}
}

// preview shows what a job would write, or why it would not, and readies the apply key.
func (p *page) preview(job workspace.Job, verb string) workspace.Plan {
	plan, err := p.workspace.Preview(job)
	p.showPlan(job, verb, plan, err)
	return plan
}

func (p *page) showPlan(job workspace.Job, verb string, plan workspace.Plan, err error) {
	for _, check := range plan.Checks {
		p.objections(checks.Bad, "blocked", check.Blockers)
		p.objections(checks.Attention, "warning", check.Warnings)
	}
	blocked := slices.ContainsFunc(plan.Checks, func(check workspace.Check) bool { return !check.Allowed })
	if err != nil && !blocked {
		p.labelled(checks.Bad, "refused", err.Error())
	}
	if refusal, ok := errors.AsType[*checks.Refusal](err); ok {
		for _, finding := range refusal.Findings[:min(len(refusal.Findings), 50)] {
			p.labelled(checks.Bad, finding.Code, fmt.Sprintf("%s:%d %s", p.state.Show(finding.Abs()), finding.Line, finding.Message))
		}
	}
	if err != nil || plan.Idle() {
		return
	}
	p.write = &write{job, plan, verb}
	change := plan.Change
	change.Edits = slices.Clone(change.Edits)
	if i := slices.IndexFunc(change.Edits, func(edit model.Edit) bool { return edit.Path == p.item.file }); i > 0 {
		change.Edits[0], change.Edits[i] = change.Edits[i], change.Edits[0] // the row's own file comes first
	}
	p.lines = append(p.lines, p.theme.Diff(change, p.state.Show, p.width)...)
	for _, remark := range plan.Remarks {
		p.labelled(checks.Attention, "note", remark)
	}
}

// artifactItem is the row of an artifact, wherever it is listed.
func artifactItem(key string, artifact *checks.Artifact) item {
	row := screen.Row{Title: cmp.Or(artifact.Title, artifact.ID)}
	if artifact.Sealed {
		row.Tags = append(row.Tags, checks.Tag{Text: views.TitleOf(*artifact), Tone: checks.Quiet})
	}
	if artifact.Status != "" {
		row.Tags = append(row.Tags, checks.Tag{Text: artifact.Status, Tone: checks.Active})
	}
	row.Tags = append(row.Tags, checks.Tag{Text: artifact.Type, Tone: checks.Quiet})
	return item{Row: row, key: key, artifact: artifact, file: artifact.Abs(), line: artifact.Line, detail: func(p *page) { p.artifact(*artifact) }}
}

func keyOf(ref checks.Ref) string { return ref.Source + " " + ref.Abs() + "#" + ref.Anchor }
