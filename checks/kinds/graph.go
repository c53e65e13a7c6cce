package kinds

import (
	"brainwatch/checks"
	"brainwatch/model/kinds"
)

// edges draws one edge for each key and neighbour, however often a file repeats it.
func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	document, ok := checks.Get[*kinds.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	type arrow struct {
		key, dangling string
		direction     checks.Direction
		neighbour     *kinds.Document
	}
	var found []checks.Edge
	drawn := map[arrow]bool{}
	draw := func(direction checks.Direction, neighbour *kinds.Document, written kinds.Edge) {
		edge := checks.Edge{Kind: written.Key, Direction: direction, Line: written.Line}
		if neighbour == nil {
			edge.Target = written.Target
		} else {
			edge.Neighbour = new(artifactOf(view, neighbour))
		}
		if key := (arrow{edge.Kind, edge.Target, direction, neighbour}); !drawn[key] {
			drawn[key] = true
			found = append(found, edge)
		}
	}
	for _, edge := range document.Edges {
		draw(checks.Outgoing, resolve(view, document, edge), edge)
	}
	eachEdgeInto(view, document, func(from *kinds.Document, edge kinds.Edge) { draw(checks.Incoming, from, edge) })
	return found
}
