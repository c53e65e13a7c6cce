package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
	"brainwatch/model/store"
	"brainwatch/views/screen"
)

func (d *dashboard) history() tea.Cmd {
	return d.open(&list{title: "What changed lately", build: func(r request) content {
		built := content{empty: "Nothing has changed since the dashboard opened, and the ledger is empty."}
		undone := r.state.Ledger.Undone()
		for i, touch := range slices.Backward(r.state.Recent) {
			if i == len(r.state.Recent)-1 {
				built.items = append(built.items, heading("On disk"))
			}
			built.items = append(built.items, touchItem(r.state, touch))
		}
		for i, entry := range slices.Backward(r.state.Ledger) {
			if i == len(r.state.Ledger)-1 {
				built.items = append(built.items, heading("In the ledger"))
			}
			built.items = append(built.items, entryItem(r.state, entry, undone[entry.ID] != 0))
		}
		return built
	}})
}

func touchItem(state *workspace.State, touch workspace.Touch) item {
	row := item{detail: func(p *page) {
		p.say(checks.Quiet, "%s was %s at %s.", p.state.Show(touch.Path), touch.What, dates.Format(touch.Time))
	}}
	if artifacts := state.ArtifactsAt(touch.Path); len(artifacts) > 0 {
		row = walkable(artifactItem("", &artifacts[0]))
	}
	row.key = "disk " + touch.Path
	row.Row = screen.Row{
		Title:  state.Show(touch.Path),
		IsPath: true,
		Tags:   []checks.Tag{{Text: touch.What, Tone: checks.Quiet}},
		Age:    dates.Age(state.Now, touch.Time),
	}
	return row
}

func entryItem(state *workspace.State, entry store.Entry, undone bool) item {
	number := checks.Tag{Text: strconv.Itoa(entry.ID), Tone: checks.Quiet}
	row := screen.Row{Sign: number, Title: entry.Summary, Age: dates.Age(state.Now, entry.Time)}
	if undone {
		row.Tags = []checks.Tag{{Text: "undone", Tone: checks.Attention}}
	}
	return item{Row: row, key: "entry " + strconv.Itoa(entry.ID), detail: func(p *page) {
		p.title = fmt.Sprintf("Entry %d: %s", entry.ID, entry.Kind)
		p.labelled(checks.Active, "what", strings.TrimSuffix(entry.Summary+" — "+entry.Reason, " — "))
		p.labelled(checks.Active, "who", entry.Actor+", at "+dates.Format(entry.Time))
		p.say(checks.Quiet, "Undoing it would write:")
		p.preview(workspace.Undo(entry.ID), "undo this")
	}}
}
