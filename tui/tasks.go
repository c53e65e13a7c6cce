package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/views"
)

var tasksIndex = slices.Index(keymap.Panes, string(checks.TasksPane))

// tasksPane is built in the background like any pane that is out of sight, since the header quotes it.
func tasksPane() *list {
	isFed := anySource(func(source *checks.Source) bool { return boardOf(source, checks.TasksPane) != nil })
	return &list{
		title: string(checks.TasksPane), build: buildTasks, content: content{empty: "Asking git…"},
		hasSource: func(state *workspace.State) bool { return state.InGit() && isFed(state) },
		absent:    "Tasks need git and an .ai/ layer. `brainwatch init layer` starts one.",
	}
}

func buildTasks(r request) content {
	var built content
	var headlines []string
	outlooks := r.workspace.Look(r.state, checks.TasksPane)
	for _, outlook := range outlooks {
		if len(outlooks) > 1 {
			built.items = append(built.items, heading(r.state.Show(outlook.Result.Dir())))
		}
		if outlook.Headline != "" {
			headlines = append(headlines, views.Clean(outlook.Headline))
		}
		for _, row := range outlook.Rows {
			next := boardItem(outlook.Result, row, workspace.Tally{}, outlook.Now)
			if finding := row.Finding; finding != nil {
				key := next.key
				next = findingItem(finding, finding.Identity(), 0)
				next.key = key
				if finding.Line == 0 { // no heading names the file
					next.Title = finding.Code + " " + finding.File + ": " + finding.Message
				}
				if finding.Severity == checks.Error {
					built.count++
				}
			}
			built.items = append(built.items, next)
		}
	}
	built.items = withoutBareHeadings(built.items, len(outlooks) > 1)
	built.headline = strings.Join(headlines, ", ")
	return built
}

// withoutBareHeadings drops the heading of a section whose findings the configuration has all switched off.
func withoutBareHeadings(items []item, keepRoots bool) []item {
	var kept []item
	for i, row := range items {
		isBare := row.Heading && (i == len(items)-1 || items[i+1].Heading)
		if !isBare || keepRoots && strings.HasPrefix(row.key, "# ") {
			kept = append(kept, row)
		}
	}
	return kept
}

// taskHeadline names the active task, and is "" without one.
func (d *dashboard) taskHeadline() string {
	if pane := d.panes[tasksIndex]; pane.hasSource(d.state) {
		return pane.headline
	}
	return ""
}

// rowMenu opens what a board's row offers for the status key.
func rowMenu(shown *checks.Result, menu checks.Menu) event {
	build := func(r request) content {
		built := content{empty: "There is nothing to choose any more."}
		result := r.state.Result(shown.Source().Name, shown.Dir())
		if result == nil {
			return built
		}
		view := r.workspace.Present(result)
		for _, row := range menu.Rows(view) {
			choice := boardItem(result, row, workspace.Tally{}, view.Now())
			if choice.act != nil {
				choice.follow = pressApply
			}
			built.items = append(built.items, choice)
		}
		return built
	}
	return func(d *dashboard) tea.Cmd { return d.open(&list{title: menu.Title, build: build}) }
}

// leaveToShell hands over a command that the dashboard does not run.
func leaveToShell(command string) event {
	return func(d *dashboard) tea.Cmd {
		d.showPane(d.active)
		d.say(checks.Attention, "Run: %s", command)
		return copyText(command)
	}
}
