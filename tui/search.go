package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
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
			return d.do(keymap.Follow)
		},
		cancelled: func(d *dashboard) { d.back() },
	}, "")
}

// goTo selects an artifact in the tree if that is in sight and has it, and else walks to it in the graph.
func (d *dashboard) goTo() tea.Cmd {
	notes := d.panes[d.active].incidental()
	return d.find("Go to:", &list{title: "Artifacts", build: func(r request) content {
		items := artifactItems(r.state)
		for _, note := range notes {
			items = append(items, artifactItem(keyOf(note.Ref), note))
		}
		for i := range items {
			artifact := items[i].artifact
			items[i].follow = func(d *dashboard) tea.Cmd { return d.showArtifact(artifact) }
		}
		return content{items: items, empty: "There is no artifact yet."}
	}})
}

func (d *dashboard) showArtifact(artifact *checks.Artifact) tea.Cmd {
	l := d.panes[d.active]
	if !l.isTree || l.find(isRowOf(artifact.Ref)) < 0 {
		return d.walkTo(artifact)
	}
	d.showPane(d.active)
	l.reveal(artifact.Ref)
	return nil
}

func (d *dashboard) search() tea.Cmd {
	return d.find("Search:", &list{title: "Search in bodies", searches: true, build: func(r request) content {
		if r.query == "" {
			return content{empty: "Type words. Each must occur in the id, title, tags or body."}
		}
		built := content{empty: "No artifact holds all of those words."}
		hits := r.state.Search(workspace.Query{Text: r.query})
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
