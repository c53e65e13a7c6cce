package tui

// A form has four parts. This file opens it and writes it; form_field.go holds what is typed; form_check.go
// turns that into values, problems and a diff, off the loop; form_keys.go and form_view.go are its keys and its look.

import (
	"errors"
	"slices"

	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// A form is an Action on its way to a write.
type form struct {
	// source and root are empty for a write that belongs to no root.
	source, root string
	action       checks.Action
	// values start as what a proposal suggests.
	values checks.Values
	// question titles the form.
	question string
	// build, if set, makes the job in place of the action, which then only names the inputs. It runs off the loop.
	build func(state *workspace.State, values checks.Values) (workspace.Job, error)
}

func formOn(artifact checks.Artifact, action checks.Action, question string) form {
	return form{source: artifact.Source, root: artifact.Root, action: action, question: question}
}

func (f form) job() workspace.Job { return workspace.Act(f.source, f.root, f.action, f.values) }

func (f form) jobWith(state *workspace.State, values checks.Values) (workspace.Job, error) {
	if f.build != nil {
		return f.build(state, values)
	}
	f.values = values
	return f.job(), nil
}

// A filling is the form that is open. It has the screen and the keys until it is written or given up.
type filling struct {
	form
	fields []*field
	focus  int
	// about is the row that the form was opened on.
	about item
	// edits counts the changes to the fields, so that a verdict knows whether it still holds.
	edits    int
	verdict  *verdict
	checking bool
	// isStale asks for a new verdict although neither the fields nor the state have changed.
	isStale bool
	// failure is why the last write was refused. It stays until the next edit.
	failure error
	// doubt is the question that is being asked twice, and sure what a yes does.
	doubt    string
	sure     event
	diff     viewport.Model
	rendered renderCache
}

// fillIn is the event that opens the form.
func (f form) fillIn(d *dashboard) tea.Cmd {
	if len(f.action.Inputs) == 0 && f.build == nil {
		return d.confirm(f.job(), f.question)
	}
	d.form = &filling{form: f, about: d.selectedOrZero()}
	for _, input := range f.action.Inputs {
		d.form.fields = append(d.form.fields, newField(input, f.values[input.Name]))
	}
	d.status = checks.Tag{}
	return nil
}

// submit writes the diff that is on the screen, or says why it does not.
//
// invariant: A key applies only what was on the screen (project.invariants.md)
func (f *filling) submit(d *dashboard) tea.Cmd {
	shown := f.verdict
	if shown == nil || shown.edits != f.edits {
		return d.refuse("The diff was not up yet, so nothing was written. Look at it, then press the key again.")
	}
	for _, field := range f.fields {
		field.wasLeft = true
	}
	if at := slices.IndexFunc(shown.answers, func(a answer) bool { return a.problem != "" }); at >= 0 {
		f.focus = at
		return d.refuse("Nothing was written: see the field marked ✖.")
	}
	switch {
	case shown.page.write == nil:
		return d.refuse("There is nothing to write.")
	case d.isCoolingDown():
		return d.refuse("The diff has just changed, so nothing was written. Look again, then press the key.")
	}
	for _, field := range f.fields {
		if choice := field.choice(); choice.Confirm {
			return f.askTwice("Really "+choice.Label+"?", func(d *dashboard) tea.Cmd { return f.write(d, shown) })
		}
	}
	return f.write(d, shown)
}

func (f *filling) askTwice(doubt string, sure event) tea.Cmd {
	f.doubt, f.sure = doubt, sure
	return nil
}

// write leaves the form open, with all that was typed, unless the write succeeds.
func (f *filling) write(d *dashboard, shown *verdict) tea.Cmd {
	w, seen := d.workspace, *shown.page.write
	d.writes.busy = true
	return d.await(func() (event, string) {
		plan, err := w.ApplyShown(seen.job, seen.plan)
		var made *creation
		if err == nil && f.action.Kind == checks.NewKind {
			made = creationOf(w.State(), plan, shown.valueOf(checks.TitleInput))
		}
		return func(d *dashboard) tea.Cmd {
			d.writes.busy = false
			d.writes.last = d.clock()
			if err != nil {
				f.keep(d, err)
				return nil
			}
			d.form = nil
			d.finishWrite(plan, nil)
			return d.visit(made)
		}, ""
	})
}

func (f *filling) keep(d *dashboard, err error) {
	f.isStale = true
	d.startCooldown()
	if errors.Is(err, workspace.ErrNotAsShown) {
		d.say(checks.Attention, "The files changed since the preview, so nothing was written. This is the new one.")
		return
	}
	f.failure = err
	d.say(checks.Bad, "✖ %v", err)
}

func (f *filling) cancel(d *dashboard) tea.Cmd {
	leave := func(d *dashboard) tea.Cmd {
		d.form = nil
		return nil
	}
	if slices.ContainsFunc(f.fields, (*field).holdsProse) {
		return f.askTwice("Throw away the text that you typed?", leave)
	}
	return leave(d)
}

func ofKind(actions []checks.Action, kind string) []checks.Action {
	return slices.DeleteFunc(slices.Clone(actions), func(action checks.Action) bool { return action.Kind != kind })
}
