package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// A headline is what the header says of a state. Working it out may touch the disk.
type headline struct {
	views.Summary
	files, setAside int
	// gitState is a merge, a rebase or a sparse checkout. problem fills the status line while that is idle.
	gitState, problem string
	sourceless        bool
}

func headlineOf(state *workspace.State, baseline workspace.Baseline) headline {
	_, files := state.Counts()
	setAside := state.SetAside()
	return headline{
		Summary:    views.Summarise(workspace.Report{Selected: baseline.Beyond(state)}),
		files:      files,
		setAside:   len(setAside),
		gitState:   state.PartialCheckout(),
		problem:    gravestProblem(state, baseline, setAside),
		sourceless: len(state.Results) == 0,
	}
}

func (h headline) isClean() bool { return h.Passes(true) && !h.sourceless }

func gravestProblem(state *workspace.State, baseline workspace.Baseline, setAside []string) string {
	if len(state.Results) == 0 {
		return "There is no source here. `brainwatch init` starts one."
	}
	if err := cmp.Or(state.Trouble, state.Usable(), baseline.Trouble(state)); err != nil {
		return err.Error()
	}
	if pending := views.NewInterruption(state); pending != nil {
		return "A write has not ended. `" + pending.Command + "` settles it."
	}
	if len(setAside) > 0 {
		return "Set aside: " + views.Clean(strings.Join(views.Each(setAside, state.Show), ", "))
	}
	return ""
}

func (d *dashboard) header() string {
	parts := []string{" " + d.theme.Accent("brainwatch"), d.theme.Bold(filepath.Base(d.state.Dir))}
	for _, tally := range []struct {
		severity checks.Severity
		count    int
	}{{checks.Error, d.headline.Errors}, {checks.Warning, d.headline.Warnings}} {
		if mark := screen.SeverityMark(tally.severity); tally.count > 0 {
			parts = append(parts, d.theme.Paint(mark.Tone, fmt.Sprintf("%s %d", mark.Text, tally.count)))
		}
	}
	if d.headline.isClean() {
		parts = append(parts, d.theme.Paint(checks.Good, "✓ clean"))
	}
	if d.headline.gitState != "" {
		parts = append(parts, d.theme.Paint(checks.Attention, "! "+d.headline.gitState))
	}
	if d.headline.setAside > 0 {
		parts = append(parts, d.theme.Paint(checks.Attention, fmt.Sprintf("! %d set aside", d.headline.setAside)))
	}
	if proposals := d.panes[proposalsIndex].count; proposals > 0 && d.panes[proposalsIndex].hasSource(d.state) {
		parts = append(parts, checks.Count(proposals, "proposal"))
	}
	mode := "● watching "
	if d.state.Mode.Polling {
		mode = "◌ polling "
	}
	files := checks.Count(d.headline.files, "file")
	left, right := strings.Join(parts, "  "), mode+files
	if task := d.taskHeadline(); task != "" {
		const label, shortest = "  task: ", 12
		room := func() int { return d.width - ansi.StringWidth(left+label+right) - 3 }
		if room() < ansi.StringWidth(task) {
			right = strings.TrimSpace(mode) // the task matters more than the number of files
		}
		left += d.theme.Paint(checks.Active, label+ansi.Truncate(task, max(room(), shortest), "…"))
	}
	timed := fmt.Sprintf("%s%s · checked in %d ms", mode, files, max(1, d.state.Took.Milliseconds()))
	if ansi.StringWidth(left+timed)+2 < d.width {
		right = timed
	}
	return screen.Spread(left, d.theme.Paint(checks.Quiet, right+" "), d.width)
}
