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

// cooldown is how long write keys do nothing after what they would act on has changed.
const cooldown = 500 * time.Millisecond

// writes is what the dashboard remembers of its own writing.
type writes struct {
	busy        bool
	last        time.Time
	cooldownEnd time.Time
	done        []workspace.Plan
	onward      onward
}

func (d *dashboard) startCooldown() { d.writes.cooldownEnd = d.clock().Add(cooldown) }

// isCoolingDown keeps a key from acting on something that appeared under it.
//
// invariant: A key applies only what was on the screen (project.invariants.md)
func (d *dashboard) isCoolingDown() bool {
	return d.writes.busy || d.clock().Before(d.writes.cooldownEnd)
}

func whyNotApply(d *dashboard) string {
	switch selected := d.current().selected(); {
	case selected == nil:
		return needsRow(d)
	case len(d.current().marks) > 0 || selected.act != nil || d.shownWrite() != nil:
		return ""
	case !d.detailIsShown():
		return "The detail is still loading."
	}
	return "There is nothing to apply here; the detail says why."
}

func applyHint(d *dashboard) hint {
	switch l := d.current(); {
	case len(l.marks) > 0:
		return hint{fmt.Sprintf("apply %d marked", len(l.marks)), primary}
	case l.selected().act != nil:
		return hint{l.selected().verb, primary}
	}
	return hint{d.shownWrite().verb, primary}
}

func (d *dashboard) apply() tea.Cmd {
	d.planOnward()
	switch l := d.current(); {
	case len(l.marks) > 0:
		return d.confirm(l.applyAll(l.marked(), true))
	case l.selected().act != nil:
		return l.selected().act(d)
	}
	shown := *d.shownWrite()
	return d.commit(func(w *workspace.Workspace) (workspace.Plan, error) { return w.ApplyShown(shown.job, shown.plan) })
}

// pressApply lets enter stand for the apply key, with the same guards.
func pressApply(d *dashboard) tea.Cmd { return d.do(keymap.Apply) }

func whyNotApplyAll(d *dashboard) string {
	switch l := d.current(); {
	case l.applyAll == nil:
		return "Only fixes and proposals can be applied all at once."
	case d.headline.gitState != "":
		return "Applying all is off while there is a " + d.headline.gitState + "."
	case !l.anyClean:
		return "Nothing here can be applied without a person."
	}
	return ""
}

func (d *dashboard) applyAll() tea.Cmd {
	l := d.current()
	return d.confirm(l.applyAll(l.rows(), false))
}

// confirm shows a job's summary and diff at full size, for the apply key. The selected row's file leads the diff.
func (d *dashboard) confirm(job workspace.Job, title string) tea.Cmd {
	draw := func(p *page) {
		p.title = title
		p.summarise(job)
	}
	return d.openPage(item{key: "confirm " + title, file: d.selectedOrZero().file, follow: pressApply, detail: draw})
}

// commit runs a write off the loop, and says what it did and how to undo it.
func (d *dashboard) commit(run func(*workspace.Workspace) (workspace.Plan, error)) tea.Cmd {
	w := d.workspace
	d.writes.busy = true
	return func() tea.Msg {
		plan, err := run(w)
		return event(func(d *dashboard) tea.Cmd {
			d.writes.busy = false
			d.writes.last = d.clock()
			d.finishWrite(plan, err)
			return nil
		})
	}
}

func (d *dashboard) finishWrite(plan workspace.Plan, err error) {
	remarks := strings.Join(plan.Remarks, "; ")
	switch {
	case errors.Is(err, workspace.ErrNotAsShown):
		d.detail.subject = subject{}
		d.startCooldown()
		d.say(checks.Attention, "The files changed since the preview, so nothing was written. This is the new one.")
		return
	case err != nil:
		d.say(checks.Bad, "✖ %v", err)
		return
	case !plan.Applied():
		d.say(checks.Quiet, "There was nothing to change. %s", remarks)
	case plan.Entry.Undoes != 0:
		isUndone := func(done workspace.Plan) bool { return done.Entry.ID == plan.Entry.Undoes }
		d.writes.done = slices.DeleteFunc(d.writes.done, isUndone)
		d.say(checks.Good, "✓ %s %s", plan.Entry.Summary, remarks)
	default:
		d.writes.done = append(d.writes.done, plan)
		undo := " · " + d.keys.Key(keymap.Undo) + " undoes it"
		summary := strings.TrimRight(screen.Fit(plan.Entry.Summary, d.width-len(undo)-3), " ")
		d.say(checks.Good, "✓ %s%s %s", summary, undo, remarks)
		d.goOnward()
	}
	d.panes[d.active].marks = nil
	d.showPane(d.active)
	if plan.Moved != nil {
		d.followMove(plan)
	}
}

func whyNotUndo(d *dashboard) string {
	switch {
	case d.writes.busy:
		return "A write is under way."
	case len(d.writes.done) == 0:
		return "This dashboard has written nothing to undo. " + d.keys.Key(keymap.History) + " shows all writes."
	}
	return ""
}

func (d *dashboard) undo() tea.Cmd {
	n := len(d.writes.done)
	job := d.writes.done[n-1].Undo()
	d.writes.done = d.writes.done[:n-1] // one that is refused must not bar the way to those before it
	return d.commit(func(w *workspace.Workspace) (workspace.Plan, error) { return w.Apply(job) })
}
