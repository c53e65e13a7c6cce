package brain

import (
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/markdown"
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

// isEdge is false for a reference to a debate round, which is no artifact.
func isEdge(reference checks.Reference) bool { return !namesRound(reference.Kind) }

// isExternal reports whether a reference that leads to no document is sound all the same.
func isExternal(reference checks.Reference) bool {
	exists := reference.Target.Path != ""
	switch reference.Kind {
	case softLinkKind:
		form := brain.ParseURI(reference.Text).Form
		return exists || form == brain.Web || form == brain.Aliased
	case listingKind:
		return exists || listedPath(markdown.Link{Target: reference.Text}) == ""
	}
	return false
}

// A referrer is a line of a document that names another.
type referrer struct {
	document *brain.Document
	kind     string
	line     int
}

func referrersOf(view checks.View, to *brain.Document) []referrer {
	byTarget := checks.Memo(view, "referrers", func(view checks.View) map[string][]referrer {
		byTarget := map[string][]referrer{}
		for _, from := range checks.All[*brain.Document](view) {
			for _, reference := range resolvedReferences(view, from) {
				if target := reference.Target.Path; target != "" && isEdge(reference) {
					byTarget[target] = append(byTarget[target], referrer{from, reference.Kind, reference.Line})
				}
			}
		}
		return byTarget
	})
	return byTarget[view.Abs(to.Path)]
}

func edges(view checks.View, artifact checks.Artifact) []checks.Edge {
	document, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok {
		return nil
	}
	var edges []checks.Edge
	for _, reference := range resolvedReferences(view, document) {
		if !isEdge(reference) {
			continue
		}
		edge := checks.Edge{Kind: reference.Kind, Direction: checks.Outgoing, Line: reference.Line}
		edge.Target = reference.Text
		if to := targetOf(view, reference); to != nil {
			edge.Neighbour = new(artifactOf(view, to))
		} else {
			edge.External = isExternal(reference)
		}
		edges = append(edges, edge)
	}
	for _, from := range referrersOf(view, document) {
		edge := checks.Edge{Kind: from.kind, Direction: checks.Incoming, Line: from.line}
		edge.Neighbour = new(artifactOf(view, from.document))
		edges = append(edges, edge)
	}
	return edges
}
