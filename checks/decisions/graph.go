package decisions

import (
	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/decisions"
)

// The kinds of edge that are no relation.
const (
	containsEdge = "contains"
	linksEdge    = "links"
)

// A graph holds the edges at each artifact of a log, and at the files that its records link to.
type graph struct {
	view  checks.View
	edges map[checks.Ref][]checks.Edge
	drawn map[arrow]bool
	// related holds each pair of records that has a relation, both ways round.
	related map[arrow]bool
}

// An arrow tells edges apart. Its ends are paths from the log, or the text of a target that dangles.
type arrow struct{ kind, from, to string }

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	return checks.Memo(view, "edges", edgesByArtifact)[artifact.Ref]
}

func edgesByArtifact(view checks.View) map[checks.Ref][]checks.Edge {
	g := graph{view: view, edges: map[checks.Ref][]checks.Edge{}, drawn: map[arrow]bool{}, related: map[arrow]bool{}}
	log, records := g.file(".", "log"), checks.All[*decisions.Record](view)
	for _, record := range records {
		g.join(containsEdge, log, artifactOf(view, record), 0)
		for _, t := range tiesOf(view, record) {
			g.addRelation(t)
		}
	}
	for _, record := range records {
		for _, link := range record.Links {
			g.addLink(record, link)
		}
	}
	return g.edges
}

func (g graph) file(at, kind string) checks.Artifact {
	return checks.Artifact{Ref: g.view.Ref(at), ID: fromWorkspace(g.view, at), Type: kind, Incidental: true}
}

// isNew reports whether an arrow is seen for the first time.
func (g graph) isNew(a arrow) bool {
	seen := g.drawn[a]
	g.drawn[a] = true
	return !seen
}

func (g graph) join(kind string, from, to checks.Artifact, line int) {
	out := checks.Edge{Kind: kind, Direction: checks.Outgoing, Neighbour: &to, Line: line}
	in := checks.Edge{Kind: kind, Direction: checks.Incoming, Neighbour: &from, Line: line}
	g.edges[from.Ref] = append(g.edges[from.Ref], out)
	g.edges[to.Ref] = append(g.edges[to.Ref], in)
}

func (g graph) dangle(record *decisions.Record, edge checks.Edge) {
	if ref := refOf(g.view, record); g.isNew(arrow{edge.Kind, record.Path, edge.Target}) {
		g.edges[ref] = append(g.edges[ref], edge)
	}
}

var activeVoice = map[decisions.Kind]decisions.Kind{
	decisions.SupersededBy: decisions.Supersedes, decisions.AmendedBy: decisions.Amends,
}

func (g graph) addRelation(t tie) {
	kind, direction := string(t.kind), checks.Outgoing
	if active, isPassive := activeVoice[t.kind]; isPassive {
		kind, direction = string(active), checks.Incoming
	}
	if t.to == nil {
		if t.target.Link == nil { // a link is drawn as one
			g.dangle(t.from, checks.Edge{Kind: kind, Direction: direction, Target: t.target.Text, Line: t.line})
		}
		return
	}
	from, to := t.ends()
	g.related[arrow{from: from.Path, to: to.Path}] = true
	g.related[arrow{from: to.Path, to: from.Path}] = true
	isAnswer := t.kind == decisions.RelatesTo && g.drawn[arrow{kind, to.Path, from.Path}]
	if !isAnswer && g.isNew(arrow{kind, from.Path, to.Path}) {
		g.join(kind, artifactOf(g.view, from), artifactOf(g.view, to), t.line)
	}
}

func (g graph) addLink(record *decisions.Record, link decisions.Link) {
	if other := linkedRecord(g.view, record.Path, link); other != nil {
		isPlain := other.Path != record.Path && !g.related[arrow{from: record.Path, to: other.Path}]
		if isPlain && g.isNew(arrow{linksEdge, record.Path, other.Path}) {
			g.join(linksEdge, artifactOf(g.view, record), artifactOf(g.view, other), link.Line)
		}
		return
	}
	at := linkPath(g.view, record.Path, link)
	if link.IsHTML() && !g.view.Exists(at) {
		at = sourceOf(at)
	}
	if !model.Within(g.view.Site().Workspace, g.view.Abs(at)) || !g.view.Exists(at) {
		edge := checks.Edge{Kind: linksEdge, Direction: checks.Outgoing, Target: link.Path, Line: link.Line}
		isAny := func(decisions.Link) bool { return true }
		edge.External = len(deadLinks(g.view, record.Path, []decisions.Link{link}, isAny)) == 0
		g.dangle(record, edge)
	} else if g.isNew(arrow{linksEdge, record.Path, at}) {
		g.join(linksEdge, artifactOf(g.view, record), g.file(at, "file"), link.Line)
	}
}
