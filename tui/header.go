package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// A headline is what the header says of a state. Working it out may touch the disk.
type headline struct {
	views.Summary
	files, setAside int
	hazard, trouble string
	sourceless      bool
}

func headlineOf(state *workspace.State, baseline workspace.Baseline) headline {
	found := headline{Summary: views.Summarise(workspace.Report{Selected: baseline.Beyond(state)}), hazard: state.Hazard()}
	_, found.files = state.Counts()
	setAside := state.SetAside()
	found.setAside = len(setAside)
	if found.sourceless = len(state.Results) == 0; found.sourceless {
		found.trouble = "No source is left here. `brainwatch init` starts one."
	} else if trouble := cmp.Or(state.Trouble, state.Usable()); trouble != nil {
		found.trouble = trouble.Error()
	} else if pending := views.NewInterruption(state); pending != nil {
		found.trouble = "A write has not ended. `" + pending.Command + "` settles it."
	} else if len(setAside) > 0 {
		found.trouble = "Set aside: " + views.Clean(strings.Join(views.Each(setAside, state.Show), ", "))
	}
	return found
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
	if d.headline.Passes(true) && !d.headline.sourceless {
		parts = append(parts, d.theme.Paint(checks.Good, "✓ clean"))
	}
	if d.headline.hazard != "" {
		parts = append(parts, d.theme.Paint(checks.Attention, "! "+d.headline.hazard))
	}
	if d.headline.setAside > 0 {
		parts = append(parts, d.theme.Paint(checks.Attention, fmt.Sprintf("! %d set aside", d.headline.setAside)))
	}
	if proposals := d.panes[proposalsIndex].count; proposals > 0 && d.panes[proposalsIndex].isFed(d.state) {
		parts = append(parts, checks.Count(proposals, "proposal"))
	}
	mode := "● watching "
	if d.state.Mode.Polling {
		mode = "◌ polling "
	}
	left, right := strings.Join(parts, "  "), mode+checks.Count(d.headline.files, "file")
	if timed := fmt.Sprintf("%s · checked in %d ms", right, max(1, d.state.Took.Milliseconds())); ansi.StringWidth(left+timed)+2 < d.width {
		right = timed
	}
	return screen.Spread(left, d.theme.Paint(checks.Quiet, right+" "), d.width)
}

// tabLabels returns a label for each pane, "" for those that no source feeds. Counts give way to a dot, and then titles to numbers.
func (d *dashboard) tabLabels() []string {
	labels := make([]string, len(d.panes))
	for squeeze := range 3 {
		for i, pane := range d.panes {
			title := " " + keymap.Panes[i]
			switch {
			case squeeze == 2 && i != d.active:
				title = ""
			case pane.count > 0 && squeeze == 0:
				title += " " + strconv.Itoa(pane.count)
			case pane.count > 0 && pane.title != string(checks.ThreadsPane):
				title += "•"
			}
			if pane.isFed(d.state) {
				labels[i] = " " + strings.TrimSpace(d.keys.Key(keymap.Pane(i))+title) + " "
			}
		}
		if ansi.StringWidth(strings.Join(labels, "")) <= d.width {
			break
		}
	}
	return labels
}

func (d *dashboard) tabs() string {
	line := ""
	for i, label := range d.tabLabels() {
		if i == d.active {
			line += d.theme.Accent("[" + strings.TrimSpace(label) + "]")
		} else {
			line += d.theme.Paint(checks.Quiet, label)
		}
	}
	return screen.Fit(line, d.width)
}

func (d *dashboard) clickTab(x int) {
	for i, label := range d.tabLabels() {
		if x -= ansi.StringWidth(label); x < 0 {
			d.showPane(i)
			return
		}
	}
}
