package kinds

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/kinds"
)

// resolve finds what an edge names, or nil.
func resolve(view checks.View, from *kinds.Document, edge kinds.Edge) *kinds.Document {
	if edge.Nested {
		return nil
	}
	reference, _ := from.Kind.Reference(edge.Key)
	return named(view, reference.To, edge.Target)
}

// named finds an id among some kinds: as it is spelled, or else in any case where just one id fits.
// Of several that share an id it takes the first, by kind and then by path, and a stand-in last.
func named(view checks.View, among []string, id string) *kinds.Document {
	found := checks.Find[*kinds.Document](view, kinds.Called(id))
	var exact, loose *kinds.Document
	ambiguous := false
	for _, kind := range among {
		for _, document := range found {
			switch {
			case document.Kind.Name != kind:
			case slices.Contains(document.Names(), id):
				exact = preferred(exact, document)
			default:
				ambiguous = ambiguous || loose != nil && loose.ID != document.ID
				loose = preferred(loose, document)
			}
		}
	}
	if exact != nil || ambiguous {
		return exact
	}
	return loose
}

func preferred(earlier, later *kinds.Document) *kinds.Document {
	if earlier == nil || !earlier.HasID && later.HasID {
		return later
	}
	return earlier
}

// eachEdgeInto calls visit for each edge that resolves to an artifact.
func eachEdgeInto(view checks.View, to *kinds.Document, visit func(from *kinds.Document, edge kinds.Edge)) {
	for _, key := range slices.Compact(slices.Clone(to.Keys[:len(to.Names())])) {
		for _, from := range checks.Find[*kinds.Document](view, kinds.Naming(key.Name)) {
			for _, edge := range from.Edges {
				if kinds.Called(edge.Target) == key && resolve(view, from, edge) == to {
					visit(from, edge)
				}
			}
		}
	}
}
