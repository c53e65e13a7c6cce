package vault

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/vault"
)

func named(view checks.View, id string) *vault.Document {
	document, _ := checks.First[*vault.Document](view, model.Key{Space: vault.ByID, Name: id})
	return document
}

// resolve finds what an edge names. Where an exploration would do, a bare id means one of the same inquiry first, and any other last.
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
func eachEdgeInto(view checks.View, to *vault.Document, kind string, visit func(from *vault.Document, edge vault.Edge)) {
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

func describe(view checks.View, document model.Document) []checks.Artifact {
	if document.Head().Auxiliary {
		return nil
	}
	return []checks.Artifact{artifactOf(view, document.(*vault.Document))}
}

func artifactOf(view checks.View, document *vault.Document) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(document.Path), ID: document.Name(), Type: string(document.Type), Status: document.Status,
		Title: document.Title, Author: document.Get("author").Text, Created: document.Created, Tags: document.Get("tags").Texts(),
	}
	if document.IsExploration() {
		artifact.Aliases = document.Names()
	}
	// invariant: A sealed exploration is shown only to its author (project.invariants.md)
	if isSealed(view, document) && !strings.EqualFold(artifact.Author, view.Site().Actor()) {
		artifact.Sealed, artifact.Title = true, ""
	}
	return artifact
}

func artifactsOf(view checks.View, documents []*vault.Document) []checks.Artifact {
	artifacts := make([]checks.Artifact, len(documents))
	for i, document := range documents {
		artifacts[i] = artifactOf(view, document)
	}
	slices.SortStableFunc(artifacts, func(a, b checks.Artifact) int { return strings.Compare(a.ID, b.ID) })
	return artifacts
}

// isSealed errs on the side of secrecy while the inquiry's status cannot be read.
func isSealed(view checks.View, document *vault.Document) bool {
	return document.IsExploration() && slices.ContainsFunc(document.Inquiries(), func(name string) bool {
		inquiry := named(view, name)
		return inquiry != nil && (inquiry.Type == vault.Inquiry && is(inquiry, open) || !hasKnownStatus(inquiry))
	})
}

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
			found = append(found, checks.Edge{Kind: kind, Direction: checks.Incoming, Neighbour: new(artifactOf(view, from)), Line: written.Line})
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
