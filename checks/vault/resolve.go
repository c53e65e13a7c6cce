package vault

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/vault"
)

func named(view checks.View, id string) *vault.Document {
	document, _ := checks.First[*vault.Document](view, model.Key{Space: vault.ByID, Name: id})
	return document
}

// resolve finds what an edge names. Where an exploration would do,
// a bare id means one of the same inquiry first, and any other last.
func resolve(view checks.View, from *vault.Document, edge vault.Edge) *vault.Document {
	if edge.Nested {
		return nil
	}
	inInquiry := from.Type == vault.Synthesis || from.Type == vault.Exploration || from.Type == vault.Inquiry
	if wanted := wantedType(from, edge.Kind); inInquiry && (wanted == "" || wanted == vault.Exploration) {
		for _, inquiry := range from.Inquiries() {
			if exploration := named(view, inquiry+"/"+edge.Target); exploration != nil {
				return exploration
			}
		}
	}
	if target := named(view, edge.Target); target != nil {
		return target
	}
	if explorations := explorationsCalled(view, edge.Target); len(explorations) == 1 {
		return explorations[0]
	}
	return nil
}

func explorationsCalled(view checks.View, id string) []*vault.Document {
	return checks.Find[*vault.Document](view, model.Key{Space: vault.ByLocalID, Name: id})
}

// wantedType is the type that an edge must lead to, or "" for any.
func wantedType(from *vault.Document, kind string) vault.Type {
	switch kind {
	case "frames":
		return vault.Problem
	case "derived_from":
		return vault.Design
	case "arc":
		return vault.Arc
	case "scopes", "related_scopes":
		return vault.Scope
	case "inquiry":
		return vault.Inquiry
	case "supersedes", "superseded_by":
		if from.Type.Known() {
			return from.Type
		}
	}
	return ""
}

func fits(from *vault.Document, kind string, to *vault.Document) bool {
	wanted := wantedType(from, kind)
	return to != from && (wanted == "" || wanted == to.Type || !to.Type.Known())
}

// targets returns what the sound edges of one kind lead to, each once.
func targets(view checks.View, from *vault.Document, kind string) []*vault.Document {
	var found []*vault.Document
	for _, edge := range from.Edges {
		if edge.Kind == kind {
			if to := resolve(view, from, edge); to != nil && fits(from, kind, to) && !slices.Contains(found, to) {
				found = append(found, to)
			}
		}
	}
	return found
}

// eachEdgeInto calls visit for each edge of one kind that resolves to an artifact.
func eachEdgeInto(view checks.View, to *vault.Document, kind string, visit func(*vault.Document, vault.Edge)) {
	names := to.Names()
	if to.IsExploration() {
		names = append(names, to.Name())
	}
	for _, name := range names {
		for _, from := range checks.Find[*vault.Document](view, model.Key{Space: kind, Name: name}) {
			for _, edge := range from.Edges {
				if edge.Kind == kind && edge.Target == name && resolve(view, from, edge) == to {
					visit(from, edge)
				}
			}
		}
	}
}

// sources returns the artifacts with a sound edge of one kind to an artifact.
func sources(view checks.View, to *vault.Document, kind string) []*vault.Document {
	var found []*vault.Document
	eachEdgeInto(view, to, kind, func(from *vault.Document, _ vault.Edge) {
		if fits(from, kind, to) {
			found = append(found, from)
		}
	})
	return slices.Compact(found)
}

// only keeps the artifacts of one type, and, if any are given, with one of some statuses.
func only(documents []*vault.Document, of vault.Type, statuses ...status) []*vault.Document {
	var kept []*vault.Document
	for _, document := range documents {
		if document.Type == of && (len(statuses) == 0 || is(document, statuses...)) {
			kept = append(kept, document)
		}
	}
	return kept
}

func namesOf(documents []*vault.Document) []string {
	names := make([]string, len(documents))
	for i, document := range documents {
		names[i] = document.Name()
	}
	slices.Sort(names)
	return names
}
