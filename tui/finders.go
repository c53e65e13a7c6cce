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

const mostHits = 500

// find opens an overlay whose list follows what is typed. Enter goes to the selected row.
func (d *dashboard) find(label string, overlay *list) tea.Cmd {
	d.open(overlay)
	return d.ask(prompt{
		label: label, typed: func(text string) { overlay.query = text },
		entered: func(d *dashboard, _ string) tea.Cmd {
			if overlay.busy || overlay.filtering {
				return nil // the list is not yet that of the text, so it stays up
			}
			return d.follow()
		},
		cancelled: func(d *dashboard) { d.back() },
	}, "")
}

func (d *dashboard) goTo() tea.Cmd {
	return d.find("Go to:", &list{title: "Artifacts", build: func(r request) content {
		return content{items: artifactItems(r.state), empty: "There is no artifact yet."}
	}})
}

func (d *dashboard) search() tea.Cmd {
	return d.find("Search:", &list{title: "Search in bodies", searches: true, build: func(r request) content {
		if r.query == "" {
			return content{empty: "Type words. Each must occur in the id, title, tags or body."}
		}
		built, hits := content{empty: "No artifact holds all of those words."}, r.state.Search(workspace.Query{Text: r.query})
		for _, hit := range hits[:min(len(hits), mostHits)] {
			row := walkable(artifactItem(r.query+keyOf(hit.Ref), &hit.Artifact))
			row.detail = func(p *page) {
				if hit.Excerpt != "" {
					p.labelled(checks.Attention, "found", hit.Excerpt)
				}
				p.artifact(hit.Artifact)
			}
			built.items = append(built.items, row)
		}
		return built
	}})
}

func (d *dashboard) history() tea.Cmd {
	return d.open(&list{title: "What changed lately", build: func(r request) content {
		built, undone := content{empty: "Nothing has changed since the dashboard opened, and the ledger is empty."}, r.state.Ledger.Undone()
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
	row.Row = screen.Row{Title: state.Show(touch.Path), IsPath: true, Tags: []checks.Tag{{Text: touch.What, Tone: checks.Quiet}}, Age: dates.Age(state.Now, touch.Time)}
	return row
}

func entryItem(state *workspace.State, entry store.Entry, undone bool) item {
	row := screen.Row{Sign: checks.Tag{Text: strconv.Itoa(entry.ID), Tone: checks.Quiet}, Title: entry.Summary, Age: dates.Age(state.Now, entry.Time)}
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

func (d *dashboard) help() tea.Cmd {
	if selected := d.current().selected(); selected != nil && selected.key == "help" {
		return d.back()
	}
	return d.open(&list{isPage: true, build: func(request) content {
		return content{items: []item{{key: "help", follow: (*dashboard).back, detail: drawHelp}}}
	}})
}

func drawHelp(p *page) {
	const keysWidth, columnWidth = 16, 66
	p.title = "Keys"
	var lines []string
	for i, binding := range p.keys {
		if i == 0 || p.keys[i-1].Group != binding.Group {
			lines = append(lines, p.theme.Bold(binding.Group))
		}
		lines = append(lines, "  "+p.theme.Accent(screen.Fit(strings.Join(binding.Keys, " "), keysWidth))+binding.Help)
	}
	if p.lines = lines; p.width >= 2*columnWidth {
		p.lines = lines[:(len(lines)+1)/2]
		for i, right := range lines[len(p.lines):] {
			p.lines[i] = screen.Fit(p.lines[i], columnWidth) + right
		}
	}
}
