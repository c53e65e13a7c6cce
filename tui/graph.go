package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views/screen"
)

// graph is the walk in the Graph pane.
type graph struct {
	list  *list
	trail []step
	// origin is the pane to return to from the start of the trail.
	origin int
}

// A step is an artifact in focus, with the row that was selected when the walk left it.
type step struct {
	artifact *checks.Artifact
	left     string
}

func (g *graph) pane() *list {
	g.list = &list{title: "Graph", build: buildGraph, hasSource: func(*workspace.State) bool { return true }}
	return g.list
}

var arrows = map[checks.Direction]string{checks.Outgoing: "→", checks.Incoming: "←"}

func buildGraph(r request) content {
	if r.focus == nil {
		items := slices.Insert(artifactItems(r.state), 0, heading("Start from"))
		return content{items: items, empty: "There is no artifact to start from."}
	}
	focus, exists := r.state.Artifact(r.focus.Ref)
	if !exists {
		focus = *r.focus
		if !focus.Incidental {
			return content{empty: focus.ID + " is gone. Go back, or go to another artifact."}
		}
	}
	self := artifactItem("focus "+keyOf(focus.Ref), &focus)
	self.Sign = checks.Tag{Text: "●", Tone: checks.Active}
	items, edges := []item{self}, r.state.Edges(focus)
	for i, edge := range edges {
		if i == 0 || edges[i-1].Kind != edge.Kind || edges[i-1].Direction != edge.Direction {
			items = append(items, heading(arrows[edge.Direction]+" "+edge.Kind))
		}
		items = append(items, edgeItem(focus, edge))
	}
	if len(edges) == 0 {
		items = append(items, heading("It has no edges."))
	}
	return content{items: items}
}

func artifactItems(state *workspace.State) []item {
	var items []item
	artifacts := state.Artifacts()
	for i := range artifacts {
		if !artifacts[i].Incidental {
			items = append(items, walkable(artifactItem(keyOf(artifacts[i].Ref), &artifacts[i])))
		}
	}
	return items
}

func walkable(row item) item {
	row.follow = func(d *dashboard) tea.Cmd { return d.walkTo(row.artifact) }
	return row
}

func edgeItem(focus checks.Artifact, edge checks.Edge) item {
	key := string(edge.Direction) + " " + edge.Kind + " " + edge.NeighbourID()
	if edge.Neighbour == nil {
		row := screen.Row{Title: edge.Target, Tags: []checks.Tag{{Text: "external", Tone: checks.Quiet}}}
		why := "This edge leads out of the graph."
		if !edge.External {
			why = "This edge dangles: nothing has that name."
			row.Sign = screen.SeverityMark(checks.Error)
			row.Tags = []checks.Tag{{Text: "dangling", Tone: checks.Bad}}
		}
		return item{Row: row, key: key, file: focus.Abs(), line: edge.Line, detail: func(p *page) {
			p.title = p.state.Show(focus.Abs())
			p.say(row.Tags[0].Tone, "%s", why)
			p.excerpt(focus.Abs(), edge.Line, 3)
		}}
	}
	row := walkable(artifactItem(key+keyOf(edge.Neighbour.Ref), edge.Neighbour))
	if edge.Neighbour.Incidental && edge.Direction == checks.Incoming {
		row.key += strconv.Itoa(edge.Line)
		row.line = edge.Line
		row.Age = ":" + strconv.Itoa(edge.Line)
		row.detail = func(p *page) {
			p.title = p.state.Show(edge.Neighbour.Abs())
			p.excerpt(edge.Neighbour.Abs(), edge.Line, 4)
		}
	}
	return row
}

func neighboursHint(d *dashboard) hint {
	return hintIf(!d.inOverlay() && d.current() != d.graph.list, "neighbours", common)
}

// neighbours starts a walk at the selected artifact, or goes on with one.
func (d *dashboard) neighbours() tea.Cmd {
	return d.withArtifact(func(d *dashboard, artifact checks.Artifact) tea.Cmd { return d.walkTo(&artifact) })
}

func (d *dashboard) walkTo(artifact *checks.Artifact) tea.Cmd {
	g := &d.graph
	if d.current() != g.list || len(g.trail) == 0 {
		g.trail = nil
		g.origin = d.active
	} else if selected := g.list.selected(); selected != nil {
		g.trail[len(g.trail)-1].left = selected.key
	}
	g.trail = append(g.trail, step{artifact, "focus " + keyOf(artifact.Ref)})
	d.showPane(slices.Index(d.panes, g.list))
	g.refocus()
	return nil
}

func (d *dashboard) walkBack() {
	g := &d.graph
	if len(g.trail) == 1 && d.panes[g.origin] != g.list {
		d.showPane(g.origin)
	} else if len(g.trail) > 0 {
		g.trail = g.trail[:len(g.trail)-1]
		g.refocus()
	}
}

func (g *graph) refocus() {
	crumbs := []string{"Graph"}
	g.list.focus = nil
	g.list.query = ""
	g.list.cursor = 0
	for _, step := range g.trail {
		_, anchor, _ := strings.Cut(step.artifact.ID, "#")
		if anchor == "" {
			anchor = step.artifact.ID
		}
		crumbs = append(crumbs, anchor)
		g.list.focus = step.artifact
		g.list.wanted = step.left
	}
	g.list.title = strings.Join(crumbs, " › ")
}
