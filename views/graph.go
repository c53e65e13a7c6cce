package views

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
)

// A Match is an artifact in JSON.
type Match struct {
	ID      string  `json:"id"`
	Type    string  `json:"type"`
	Status  *string `json:"status"`
	Author  *string `json:"author"`
	Created *string `json:"created"`
	Path    string  `json:"path"`
	Title   *string `json:"title"`
}

// NewMatch describes an artifact.
func NewMatch(artifact checks.Artifact) Match {
	return Match{
		ID: artifact.ID, Type: artifact.Type, Status: OrNull(artifact.Status), Author: OrNull(artifact.Author),
		Created: OrNull(dayOrTime(artifact.Created)), Path: artifact.Path, Title: OrNull(artifact.Title),
	}
}

func dayOrTime(at time.Time) string {
	switch {
	case at.IsZero():
		return ""
	case at.Equal(at.Truncate(24 * time.Hour)):
		return dates.FormatDay(at)
	}
	return dates.Format(at)
}

// Matches is the answer to a search.
type Matches struct {
	Count   int     `json:"count"`
	Matches []Match `json:"matches"`
}

// NewMatches lists hits.
func NewMatches(hits []workspace.Hit) Matches {
	return Matches{len(hits), Each(hits, func(hit workspace.Hit) Match { return NewMatch(hit.Artifact) })}
}

// TitleOf is what to show for an artifact's title.
func TitleOf(artifact checks.Artifact) string {
	if artifact.Sealed {
		return "(sealed)"
	}
	return artifact.Title
}

// An Edge is an edge in JSON.
type Edge struct {
	FromID   string `json:"from_id"`
	ToID     string `json:"to_id"`
	Kind     string `json:"kind"`
	Neighbor *Match `json:"neighbor"`
}

// Edges is the answer about an artifact's edges.
type Edges struct {
	ID    string `json:"id"`
	Count int    `json:"count"`
	Edges []Edge `json:"edges"`
}

// NewEdges lists the edges around an artifact.
func NewEdges(centre checks.Artifact, spokes []workspace.Spoke) Edges {
	return Edges{centre.ID, len(spokes), Each(spokes, func(spoke workspace.Spoke) Edge {
		edge := Edge{FromID: spoke.Hub.ID, ToID: spoke.NeighbourID(), Kind: spoke.Kind}
		if spoke.Direction == checks.Incoming {
			edge.FromID, edge.ToID = edge.ToID, edge.FromID
		}
		if spoke.Neighbour != nil {
			edge.Neighbor = new(NewMatch(*spoke.Neighbour))
		}
		return edge
	})}
}

// EdgeTable lists the edges around an artifact for a person.
func EdgeTable(centre checks.Artifact, spokes []workspace.Spoke) string {
	if len(spokes) == 0 {
		return Clean(centre.ID) + " has no such edges.\n"
	}
	return Table(nil, Each(spokes, func(spoke workspace.Spoke) []string {
		arrow := spoke.Kind + " →"
		if spoke.Direction == checks.Incoming {
			arrow = "← " + spoke.Kind
		}
		row := []string{spoke.Hub.ID, arrow, spoke.NeighbourID()}
		switch neighbour := spoke.Neighbour; {
		case neighbour != nil:
			return append(row, neighbour.Type, neighbour.Status, TitleOf(*neighbour))
		case spoke.External:
			return append(row, "(external)")
		}
		return append(row, "(dangling)")
	}))
}

// A Drawing is a graph to be written for Mermaid or Graphviz.
type Drawing struct {
	labels []string
	dashed []bool
	known  map[string]int
	arrows []drawnArrow
}

type drawnArrow struct {
	from, to int
	label    string
}

// Node adds a node unless its key is known, and returns its number.
func (d *Drawing) Node(key, label string, dashed bool) int {
	if _, ok := d.known[key]; !ok {
		if d.known == nil {
			d.known = map[string]int{}
		}
		d.known[key], d.labels, d.dashed = len(d.labels), append(d.labels, Clean(label)), append(d.dashed, dashed)
	}
	return d.known[key]
}

// Arrow joins two nodes.
func (d *Drawing) Arrow(from, to int, label string) {
	d.arrows = append(d.arrows, drawnArrow{from, to, Clean(label)})
}

// Draw lays out the neighbourhood of an artifact.
func Draw(centre checks.Artifact, spokes []workspace.Spoke) *Drawing {
	var drawing Drawing
	node := func(artifact checks.Artifact) int {
		return drawing.Node(artifact.Abs()+"#"+artifact.Anchor, fmt.Sprintf("%s (%s)", artifact.ID, cmp.Or(artifact.Status, artifact.Type)), false)
	}
	node(centre)
	for _, spoke := range spokes {
		from, to := node(spoke.Hub), 0
		if spoke.Neighbour != nil {
			to = node(*spoke.Neighbour)
		} else {
			to = drawing.Node(spoke.Target, spoke.Target, !spoke.External)
		}
		if spoke.Direction == checks.Incoming {
			from, to = to, from
		}
		drawing.Arrow(from, to, spoke.Kind)
	}
	return &drawing
}

var (
	mermaidText = strings.NewReplacer("#", "#35;", `"`, "#quot;", "<", "#lt;", ">", "#gt;", "`", "#96;", "&", "#amp;", "%", "#37;")
	dotText     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

// Mermaid writes a flowchart.
func (d *Drawing) Mermaid() string {
	text := []byte("flowchart LR\n")
	for i, label := range d.labels {
		text = fmt.Appendf(text, "    n%d[\"%s\"]\n", i, mermaidText.Replace(label))
		if d.dashed[i] {
			text = fmt.Appendf(text, "    style n%d stroke-dasharray: 4\n", i)
		}
	}
	for _, arrow := range d.arrows {
		if arrow.label == "" {
			text = fmt.Appendf(text, "    n%d --> n%d\n", arrow.from, arrow.to)
		} else {
			text = fmt.Appendf(text, "    n%d -->|\"%s\"| n%d\n", arrow.from, mermaidText.Replace(arrow.label), arrow.to)
		}
	}
	return string(text)
}

// Dot writes a digraph.
func (d *Drawing) Dot() string {
	text := []byte("digraph {\n    rankdir=LR;\n    node [shape=box];\n")
	for i, label := range d.labels {
		style := "solid"
		if d.dashed[i] {
			style = "dashed"
		}
		text = fmt.Appendf(text, "    n%d [label=\"%s\", style=%s];\n", i, dotText.Replace(label), style)
	}
	for _, arrow := range d.arrows {
		text = fmt.Appendf(text, "    n%d -> n%d [label=\"%s\"];\n", arrow.from, arrow.to, dotText.Replace(arrow.label))
	}
	return string(text) + "}\n"
}
