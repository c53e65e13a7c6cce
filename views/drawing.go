package views

import (
	"cmp"
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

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
		d.known[key] = len(d.labels)
		d.labels = append(d.labels, Clean(label))
		d.dashed = append(d.dashed, dashed)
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
		label := fmt.Sprintf("%s (%s)", artifact.ID, cmp.Or(artifact.Status, artifact.Type))
		return drawing.Node(artifact.Abs()+"#"+artifact.Anchor, label, false)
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
	mermaidText = strings.NewReplacer(
		"#", "#35;", `"`, "#quot;", "<", "#lt;", ">", "#gt;", "`", "#96;", "&", "#amp;", "%", "#37;",
	)
	dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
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
		label := ""
		if arrow.label != "" {
			label = `|"` + mermaidText.Replace(arrow.label) + `"|`
		}
		text = fmt.Appendf(text, "    n%d -->%s n%d\n", arrow.from, label, arrow.to)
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
