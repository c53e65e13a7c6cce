package brain

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

func describe(view checks.View, document model.Document) []checks.Artifact {
	if document, ok := document.(*brain.Document); ok {
		return []checks.Artifact{artifactOf(view, document)}
	}
	return nil
}

func artifactOf(view checks.View, document *brain.Document) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(document.Path), ID: document.Name(), Type: string(document.Kind), Status: document.Status.Text,
		Title: document.Title(), Author: strings.Join(document.Get("owner").Texts(), ", "),
		Created: document.Time("created_at"), Tags: document.Get("tags").Texts(),
	}
	switch document.Kind {
	case brain.Thread:
		artifact.Aliases, artifact.OwnsDirectory = []string{document.Slug()}, true
	case brain.Exempt:
		artifact.ID, artifact.Type, artifact.Incidental = document.Path, "note", true
	case brain.Index, brain.Snapshot:
		artifact.Incidental = true
	}
	return artifact
}

// An arrow is an edge as it is written. It dangles when to is nil and it is not external.
type arrow struct {
	from, to     *brain.Document
	kind, target string
	line         int
	external     bool
}

func arrowsFrom(view checks.View, from *brain.Document) []arrow {
	var arrows []arrow
	for _, link := range from.SoftLinks {
		at, found := linkTarget(view, link)
		to, _ := checks.Get[*brain.Document](view, at)
		if !found {
			to = nil
		}
		arrows = append(arrows, arrow{from, to, "soft_link", link.URI, link.Line, found || link.Form == brain.Web || link.Form == brain.Aliased})
	}
	if from.Listing != nil {
		for _, link := range from.Listing.Links {
			at, found := listedTarget(view, from, link)
			if to, _ := checks.Get[*brain.Document](view, at); found && to != nil {
				arrows = append(arrows, arrow{from, to, "leaf", link.Target, link.Line, false})
			} else {
				arrows = append(arrows, arrow{from, nil, "leaf", link.Target, link.Line, found || listedPath(link) == ""})
			}
		}
	}
	for _, member := range from.Front.Members() {
		for _, entry := range member.List() {
			if to, isEdge := namedBy(view, from, member.Key, entry.Text); isEdge && entry.Text != "" {
				arrows = append(arrows, arrow{from, to, member.Key, entry.Text, entry.Line, false})
			}
		}
	}
	return arrows
}

func namedBy(view checks.View, from *brain.Document, key, text string) (to *brain.Document, isEdge bool) {
	switch key {
	case "source_thread", "impl_thread":
		return threadNamed(view, text), true
	case "impl_spec":
		return referred(view, from, text, brain.Spec), true
	case "superseded_by", "source_leaf", "promoted_to":
		return referred(view, from, text, brain.Leaf), true
	}
	return nil, false
}

func arrowsInto(view checks.View, to *brain.Document) []arrow {
	return checks.Memo(view, "incoming edges", func(view checks.View) map[*brain.Document][]arrow {
		incoming := map[*brain.Document][]arrow{}
		for _, document := range checks.All[*brain.Document](view) {
			for _, arrow := range arrowsFrom(view, document) {
				if arrow.to != nil {
					incoming[arrow.to] = append(incoming[arrow.to], arrow)
				}
			}
		}
		return incoming
	})[to]
}

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	document, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	var edges []checks.Edge
	for _, arrow := range arrowsFrom(view, document) {
		edge := checks.Edge{Kind: arrow.kind, Direction: checks.Outgoing, Target: arrow.target, Line: arrow.line, External: arrow.external && arrow.to == nil}
		if arrow.to != nil {
			edge.Neighbour = new(artifactOf(view, arrow.to))
		}
		edges = append(edges, edge)
	}
	for _, arrow := range arrowsInto(view, document) {
		edges = append(edges, checks.Edge{Kind: arrow.kind, Direction: checks.Incoming, Neighbour: new(artifactOf(view, arrow.from)), Line: arrow.line})
	}
	return edges
}
