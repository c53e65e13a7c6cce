package vault

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model/front"
)

// An Edge is one target of one key.
type Edge struct {
	Kind, Target string
	Line         int
	// Index is its place in the key's list, or -1 for a target that is given alone.
	Index int
	// Nested is set for a map or a list in the place of an id. It leads nowhere, and Target shows it.
	Nested bool
}

// Place is where the edge's target is written.
func (e Edge) Place() front.Path {
	if e.Index < 0 {
		return front.At(e.Kind)
	}
	return front.At(e.Kind).Index(e.Index)
}

// Has reports whether the artifact has an edge of a kind, whether or not it resolves.
func (d *Document) Has(kind string) bool {
	return slices.ContainsFunc(d.Edges, func(edge Edge) bool { return edge.Kind == kind })
}

// Written is an edge's target as the file has it, with any brackets.
func (d *Document) Written(edge Edge) string {
	value := d.Get(edge.Kind).WithWikiLinks()
	if edge.Index < 0 {
		return value.Text
	}
	return value.List()[edge.Index].Text
}

// WikiLinks lists the values that are a wiki link, under the keys that name neither edges nor people.
func (d *Document) WikiLinks() []Edge {
	var links []Edge
	for _, member := range d.Front.Members() {
		isOwnKey := slices.Contains([]string{"id", "author", "participants"}, member.Key)
		if !isOwnKey && !slices.Contains(EdgeKinds, member.Key) && d.Get(member.Key) == member {
			links = appendEdges(links, member.WithWikiLinks())
		}
	}
	return slices.DeleteFunc(links, func(link Edge) bool { return link.Nested || !IsWikiLink(d.Written(link)) })
}

func appendEdges(edges []Edge, member front.Value) []Edge {
	add := func(entry front.Value, index int) {
		edge := Edge{Kind: member.Key, Line: entry.Line, Index: index, Nested: entry.IsNested()}
		if edge.Nested {
			edge.Target = entry.Inline()
		} else {
			edge.Target = norm.NFC.String(Unwrap(entry.Text))
		}
		if edge.Target != "" && !strings.EqualFold(edge.Target, "none") {
			edges = append(edges, edge)
		}
	}
	if member.Kind != front.List {
		add(member, -1)
		return edges
	}
	for i, entry := range member.List() {
		add(entry, i)
	}
	return edges
}

// IsWikiLink reports whether a text stands in double brackets.
func IsWikiLink(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "[[") && strings.HasSuffix(text, "]]")
}

// Unwrap returns the id in "[[id]]", "[[id|label]]" or "[[id#heading]]", and any other text as it is.
func Unwrap(text string) string {
	text = strings.TrimSpace(text)
	if !IsWikiLink(text) {
		return text
	}
	inner := text[2 : len(text)-2]
	if i := strings.IndexAny(inner, "|#"); i >= 0 {
		inner = inner[:i]
	}
	return strings.TrimSpace(inner)
}
