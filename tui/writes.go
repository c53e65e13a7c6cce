package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/views/screen"
)

// restTime is how long write keys do nothing after what they would act on has changed.
const restTime = 500 * time.Millisecond

// writes is what the dashboard remembers of its own writing.
type writes struct {
	busy      bool
	last      time.Time
	restUntil time.Time
	done      []workspace.Plan
}

func (d *dashboard) say(tone checks.Tone, format string, args ...any) {
	d.status = checks.Tag{Text: fmt.Sprintf(format, args...), Tone: tone}
}

func (d *dashboard) rest() { d.writes.restUntil = d.clock().Add(restTime) }

// mayWrite keeps a key from acting on something that appeared under it.
//
// invariant: A key applies only what was on the screen (project.invariants.md)
func (d *dashboard) mayWrite() bool {
	if d.writes.busy || d.clock().Before(d.writes.restUntil) {
		d.say(checks.Attention, "The screen has just changed, so nothing was done. Look again, then press the key.")
		return false
	}
	return true
}

func (d *dashboard) apply() tea.Cmd {
	l := d.current()
	switch selected, marked := l.selected(), l.rows(true); {
	case selected == nil || !d.mayWrite():
	case len(marked) > 0:
		return d.confirm(l.applyAll(marked, true))
	case selected.act != nil:
		return selected.act(d)
	case d.shownWrite() != nil:
		shown := *d.shownWrite()
		return d.commit(func(w *workspace.Workspace) (workspace.Plan, error) { return w.ApplyShown(shown.job, shown.plan) })
	case d.detail.subject == d.wantedSubject():
		d.say(checks.Attention, "There is nothing to apply here; the detail says why.")
	}
	return nil
}

func (d *dashboard) applyAll() tea.Cmd {
	switch l := d.current(); {
	case l.applyAll == nil:
		d.say(checks.Attention, "Only fixes and proposals can be applied all at once.")
	case d.headline.hazard != "":
		d.say(checks.Attention, "Applying all is off while there is a %s.", d.headline.hazard)
	default:
		return d.confirm(l.applyAll(l.rows(false), false))
	}
	return nil
}

// confirm shows a job's summary and diff at full size, for the apply key. The selected row's file leads the diff.
func (d *dashboard) confirm(job workspace.Job, title string) tea.Cmd {
	var file string
	if selected := d.current().selected(); selected != nil {
		file = selected.file
	}
	return d.open(&list{isPage: true, build: func(request) content {
		return content{items: []item{{key: "confirm " + title, file: file, follow: (*dashboard).apply, detail: func(p *page) {
			p.title = title
			plan, err := p.workspace.Preview(job)
			for _, repair := range plan.Fixed {
				p.labelled(checks.Good, repair.Code, repair.Title+", in "+p.state.Show(repair.Abs()))
			}
			for _, offer := range plan.Accepted {
				p.labelled(checks.Good, "move", fmt.Sprintf("%s: %s → %s", offer.Artifact.ID, offer.Artifact.Status, offer.To))
			}
			if p.gap(); err == nil && plan.Idle() {
				p.say(checks.Attention, "There is nothing to apply.")
			}
			p.showPlan(job, "apply", plan, err)
		}}}}
	}})
}

// commit runs a write off the loop, and says what it did and how to undo it.
func (d *dashboard) commit(run func(*workspace.Workspace) (workspace.Plan, error)) tea.Cmd {
	w := d.workspace
	d.writes.busy = true
	return func() tea.Msg {
		plan, err := run(w)
		return event(func(d *dashboard) tea.Cmd {
			d.writes.busy, d.writes.last = false, d.clock()
			d.conclude(plan, err)
			return nil
		})
	}
}

func (d *dashboard) conclude(plan workspace.Plan, err error) {
	remarks := strings.Join(plan.Remarks, "; ")
	switch {
	case errors.Is(err, workspace.ErrNotAsShown):
		d.detail.subject = subject{}
		d.rest()
		d.say(checks.Attention, "The files changed since the preview, so nothing was written. This is the new one.")
		return
	case err != nil:
		d.say(checks.Bad, "✖ %v", err)
		return
	case !plan.Applied():
		d.say(checks.Quiet, "There was nothing to change. %s", remarks)
	case plan.Entry.Undoes != 0:
		d.writes.done = slices.DeleteFunc(d.writes.done, func(done workspace.Plan) bool { return done.Entry.ID == plan.Entry.Undoes })
		d.say(checks.Good, "✓ %s %s", plan.Entry.Summary, remarks)
	default:
		d.writes.done = append(d.writes.done, plan)
		undo := " · " + d.keys.Key(keymap.Undo) + " undoes it"
		d.say(checks.Good, "✓ %s%s %s", strings.TrimRight(screen.Fit(plan.Entry.Summary, d.width-len(undo)-3), " "), undo, remarks)
	}
	d.overlays, d.panes[d.active].marks, d.detail.focused, d.detail.zoomed = nil, nil, false, false
}

func (d *dashboard) undo() tea.Cmd {
	n := len(d.writes.done)
	if n == 0 {
		d.say(checks.Attention, "This dashboard has written nothing to undo. %s shows all writes.", d.keys.Key(keymap.History))
	}
	if n == 0 || d.writes.busy {
		return nil
	}
	job := d.writes.done[n-1].Undo()
	d.writes.done = d.writes.done[:n-1] // one that is refused must not bar the way to those before it
	return d.commit(func(w *workspace.Workspace) (workspace.Plan, error) { return w.Apply(job) })
}
