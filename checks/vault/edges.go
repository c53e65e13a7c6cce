package vault

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/vault"
)

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	document, ok := checks.Get[*vault.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	var found []checks.Edge
	for _, written := range document.Edges {
		if isRepeat(document, written) {
			continue
		}
		edge := checks.Edge{Kind: written.Kind, Direction: checks.Outgoing, Target: written.Target, Line: written.Line}
		if to := resolve(view, document, written); to != nil {
			edge.Neighbour = new(artifactOf(view, to))
		}
		found = append(found, edge)
	}
	for _, kind := range vault.EdgeKinds {
		eachEdgeInto(view, document, kind, func(from *vault.Document, written vault.Edge) {
			if isRepeat(from, written) {
				return
			}
			edge := checks.Edge{Kind: kind, Direction: checks.Incoming, Line: written.Line}
			edge.Neighbour = new(artifactOf(view, from))
			found = append(found, edge)
		})
	}
	return found
}

// isRepeat reports whether a list names the same target earlier.
func isRepeat(from *vault.Document, edge vault.Edge) bool {
	return slices.ContainsFunc(from.Edges, func(other vault.Edge) bool {
		return other.Kind == edge.Kind && other.Target == edge.Target && other.Index < edge.Index
	})
}
