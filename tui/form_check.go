package tui

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

const needsAnswer = "This needs an answer."

// An answer is a field as the check sees it: a copy of what was typed, and then what that comes to.
type answer struct {
	input        checks.Input
	text, picked string
	// isGiven is set while the text is what the form started with, which is then no search.
	isGiven bool

	value   string
	options []option
	problem string
}

// A verdict is what a form's fields come to in one state: a problem at some of them, or a diff.
type verdict struct {
	edits   int
	answers []answer
	page    *page
}

// checkForm brings the verdict up to date. One check runs at a time; Update starts the next if more was typed.
func (d *dashboard) checkForm() tea.Cmd {
	f := d.form
	if f == nil {
		return nil
	}
	width := d.formLayout().detail.width - 4
	last := f.verdict
	holds := last != nil && last.edits == f.edits && last.page.state == d.state && last.page.width == width
	if f.checking || holds && !f.isStale || width < 1 {
		return nil
	}
	f.checking, f.isStale = true, false
	about := f.about
	next := &verdict{edits: f.edits, page: &page{
		subject: subject{item: &about, width: width},
		theme:   d.theme, keys: d.keys, workspace: d.workspace, state: d.state, cache: &f.rendered,
	}}
	for _, field := range f.fields {
		typed := answer{input: field.input, text: field.text(), picked: field.picked, isGiven: !field.isEdited}
		next.answers = append(next.answers, typed)
	}
	blank, focus := f.form, f.focus
	return func() tea.Msg {
		next.judge(blank, focus)
		return event(func(d *dashboard) tea.Cmd {
			f.show(d, next)
			return nil
		})
	}
}

func (f *filling) show(d *dashboard, next *verdict) {
	if last := f.verdict; last != nil && last.edits == next.edits && next.page.write != nil {
		if last.page.write == nil || !last.page.write.plan.Same(next.page.write.plan) {
			d.startCooldown() // the diff changed, and not by typing
		}
	}
	f.verdict = next
	f.checking = false
	f.diff.SetContent(strings.Join(next.page.lines, "\n"))
}

// judge may read files.
func (v *verdict) judge(f form, focus int) {
	p := v.page
	root := p.state.Result(f.source, f.root)
	if root == nil && f.build == nil {
		v.answers[focus].problem = "The files that this was to change are gone."
		return
	}
	values := v.resolve(f, root)
	for _, a := range v.answers {
		if a.problem == needsAnswer {
			p.labelled(checks.Quiet, "needs", cmp.Or(a.input.Prompt, a.input.Name))
		} else if a.problem != "" {
			p.labelled(checks.Bad, "wrong", a.problem)
		}
	}
	if len(p.lines) == 0 {
		v.preview(f, values, focus)
	}
	if p.item.act != nil && p.item.detail != nil && p.item.verb == f.action.Verb && p.item.offer == nil {
		write := p.write
		p.gap()
		p.item.detail(p) // what a row asks stays in sight
		p.write = write
	}
}

// resolve gives each answer its value, its options and its problem.
func (v *verdict) resolve(f form, root *checks.Result) checks.Values {
	values := checks.Values{}
	maps.Copy(values, f.values)
	for _, a := range v.answers {
		values[a.input.Name] = cmp.Or(a.picked, a.text)
	}
	var view checks.View
	if root != nil {
		view = root.View()
	}
	for i := range v.answers {
		a := &v.answers[i]
		var suggested []option
		if a.input.Suggest != nil && a.input.Type != checks.AsText {
			suggested = views.Each(a.input.Suggest(view, values), func(s string) option { return option{s, s, ""} })
		}
		a.settle(v.page.state, f.root, suggested)
		values[a.input.Name] = a.value
		if err := a.input.Validate(view, a.value); err != nil {
			a.problem = err.Error()
		}
		if a.problem != "" && strings.TrimSpace(a.value) == "" {
			a.problem = needsAnswer // the error names a flag
		}
	}
	if f.action.Kind != checks.SetKind { // there an empty value removes its key
		maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	}
	return values
}

func (a *answer) settle(state *workspace.State, root string, suggested []option) {
	a.value = cmp.Or(a.picked, a.text)
	switch {
	case len(a.input.Choices) > 0:
		a.options = choiceOptions(a.input)
	case a.input.Type == checks.AsArtifact:
		a.pickArtifact(append(suggested, artifactOptions(state, a.input, root)...))
	case a.isGiven:
		a.options = narrow(suggested, "")
	default:
		a.options = narrow(suggested, a.text)
	}
}

// pickArtifact takes the best match of what was typed. In a list, that is what follows the last comma.
func (a *answer) pickArtifact(all []option) {
	earlier, query := "", a.text
	if comma := strings.LastIndex(a.text, ","); comma >= 0 {
		first, _, _ := strings.Cut(a.text, ",")
		if indexOfOption(all, strings.TrimSpace(first)) >= 0 { // a title may have a comma too
			earlier, query = a.text[:comma]+", ", strings.TrimSpace(a.text[comma+1:])
		}
	}
	if a.isGiven {
		given := indexOfOption(all, a.text)
		if given > 0 {
			all = slices.Concat(all[given:given+1], all[:given], all[given+1:])
		}
		a.options = narrow(all, "")
		return
	}
	a.options = narrow(all, query)
	if query != "" && len(a.options) > 0 && a.options[0].value != query {
		a.options = append(a.options, option{query, query, "as typed"})
	}
	for i := range a.options {
		a.options[i].value = earlier + a.options[i].value
	}
	if a.picked == "" && query != "" && len(a.options) > 0 {
		a.value = a.options[0].value
	}
}

func (v *verdict) preview(f form, values checks.Values, focus int) {
	p := v.page
	var plan workspace.Plan
	job, err := f.jobWith(p.state, values)
	if err == nil {
		plan, err = p.workspace.Preview(job)
	}
	if err == nil && plan.Idle() {
		p.say(checks.Quiet, "This changes nothing.")
		for _, remark := range plan.Remarks {
			p.labelled(checks.Attention, "note", remark)
		}
	}
	p.showPlan(job, cmp.Or(f.action.Verb, "write"), plan, err)
	if err != nil && len(v.answers) > 0 {
		reason := reasonOf(err)
		v.answers[v.blame(reason, focus)].problem = reason
	}
}

// reasonOf adds the first finding to a refusal, which by itself may only count them.
func reasonOf(err error) string {
	if refusal, ok := errors.AsType[*checks.Refusal](err); ok && len(refusal.Findings) > 0 {
		return refusal.Findings[0].Message + " (" + refusal.Findings[0].Code + ")"
	}
	return err.Error()
}

// blame finds the field that a refusal is about: one that it names, else one whose value it quotes, else the focus.
func (v *verdict) blame(reason string, focus int) int {
	words := strings.FieldsFunc(reason, func(r rune) bool { return strings.ContainsRune(" \"'`,:;=()", r) })
	isNamed := func(a answer) bool { return len(a.input.Name) > 2 && slices.Contains(words, a.input.Name) }
	isQuoted := func(a answer) bool { return a.value != "" && slices.Contains(words, a.value) }
	for _, fits := range []func(answer) bool{isNamed, isQuoted} {
		if fits(v.answers[focus]) {
			return focus
		}
		if at := slices.IndexFunc(v.answers, fits); at >= 0 {
			return at
		}
	}
	return focus
}

func (v *verdict) valueOf(name string) string {
	for _, a := range v.answers {
		if a.input.Name == name {
			return a.value
		}
	}
	return ""
}
