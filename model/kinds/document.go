package kinds

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/schema"
)

// A Document is one artifact. Its ID is never empty: the file's name stands in for one that cannot be read.
// An Auxiliary one is a directory that cannot be entered.
type Document struct {
	model.Header
	Kind  *Declaration
	Front front.Value
	// Fault is why the file cannot be judged, or nil. With a fault it has no Front, Status, Edges or Problems.
	Fault *front.Fault
	// HasID is false where the ID is only a stand-in.
	HasID bool
	Title string
	// Status is spelled as declared if HasStatus, and else as written.
	Status    string
	HasStatus bool
	Edges     []Edge
	// MayLink is false where the body surely has no link, so that nobody need read it again.
	MayLink bool
	// Problems are what the kind's schema says.
	Problems []schema.Problem
}

// An Edge is one entry of a reference.
type Edge struct {
	Key string
	// Target is the id, and Written the entry with any [[ ]].
	Target, Written string
	Line            int
	// Index is the place in the key's list. A value that is given alone is entry 0.
	Index int
	// Nested is set for a map or a list, which names nothing.
	Nested bool
}

// Place is where the edge is written.
func (e Edge) Place() front.Path { return front.At(e.Key).Index(e.Index) }

// Naming returns the entry as it reads with another id: any [[ ]], text and part are kept.
func (e Edge) Naming(id string) string {
	written := norm.NFC.String(e.Written)
	if at := strings.Index(strings.TrimPrefix(written, "[["), e.Target); at >= 0 && written != e.Target {
		at += len(written) - len(strings.TrimPrefix(written, "[["))
		return written[:at] + id + written[at+len(e.Target):]
	}
	return id
}

// Called is the key of the documents that have a name, in any case and of any kind.
func Called(name string) model.Key { return model.Key{Space: "id", Name: fold(name)} }

// Naming is the key of the documents with an edge to a name, in any case.
func Naming(name string) model.Key { return model.Key{Space: "target", Name: fold(name)} }

// Get returns a key of the frontmatter.
func (d *Document) Get(key string) front.Value { return d.Front.Get(key) }

// StatusValue is the status as it is written.
func (d *Document) StatusValue() front.Value {
	if d.Kind.Status == nil {
		return d.Get(defaultStatusKey)
	}
	return d.Get(d.Kind.Status.Key)
}

// Names are those that mean the artifact: its id and, if the file does not parse, also the file's name.
func (d *Document) Names() []string {
	if stem := Stem(d.Path); d.Fault != nil && stem != d.ID {
		return []string{d.ID, stem}
	}
	return []string{d.ID}
}

// Stem is a file's name less its extension.
func Stem(file string) string {
	return norm.NFC.String(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// Parse reads a file as one of this kind.
func (d *Declaration) Parse(file model.File) *Document {
	document := &Document{Header: model.Header{Path: file.Path, Auxiliary: file.Entry.IsDir()}, Kind: d}
	switch block := front.Parse(file.Data); {
	case file.Err != nil:
		document.Fault = front.Unreadable(file.Err)
	case block.Fault != nil:
		document.Fault = block.Fault
		if d.IDKey != "" {
			document.ID = front.Guess(file.Data, d.IDKey)
		}
	case !block.Present && (d.Schema != nil || d.IDKey != "" || d.Status != nil):
		document.Fault = front.Missing()
	default:
		document.read(file.Data, block)
	}
	document.ID = cmp.Or(norm.NFC.String(document.ID), Stem(file.Path))
	document.Title = cmp.Or(document.Title, document.ID)
	if !document.Auxiliary {
		document.index()
	}
	return document
}

func (d *Document) read(data []byte, block front.Block) {
	d.Front = block.Value
	body := data[block.BodyOffset:]
	d.MayLink = bytes.Contains(body, []byte("](")) || bytes.Contains(body, []byte("]:"))
	if d.Kind.IDKey != "" {
		d.ID = strings.TrimSpace(d.Get(d.Kind.IDKey).Text)
	}
	d.HasID = d.ID != "" || d.Kind.IDKey == ""
	d.Title = strings.TrimSpace(d.Get("title").Text)
	if d.Title == "" {
		heading, _ := markdown.FirstHeading(data, block.BodyStart())
		d.Title = heading.Text
	}
	d.Status, d.HasStatus = d.Kind.Status.Match(d.StatusValue().Text)
	if !d.HasStatus {
		d.Status = d.StatusValue().Text
	}
	for _, reference := range d.Kind.References {
		d.Edges = append(d.Edges, EdgesIn(d.Get(reference.Key))...)
	}
	slices.SortStableFunc(d.Edges, func(a, b Edge) int { return cmp.Compare(a.Line, b.Line) })
	if d.Kind.Schema != nil {
		d.Problems = d.Kind.Schema.Check(d.Front)
	}
}

// EdgesIn reads a member of the frontmatter as a reference.
func EdgesIn(member front.Value) []Edge {
	var edges []Edge
	for i, entry := range member.WithWikiLinks().List() {
		edge := Edge{Key: member.Key, Target: idIn(entry.Text), Written: entry.Text, Line: entry.Line, Index: i}
		if entry.Kind == front.Map || entry.Kind == front.List {
			edge.Nested, edge.Target = true, cmp.Or(entry.Inline(), entry.Shown())
		}
		if edge.Target != "" {
			edges = append(edges, edge)
		}
	}
	return edges
}

// idIn reads "[[id|text]]" and "[[id#part]]" as id.
func idIn(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[[") && strings.HasSuffix(text, "]]") {
		text = text[2 : len(text)-2]
		if end := strings.IndexAny(text, "|#"); end >= 0 {
			text = text[:end]
		}
	}
	return norm.NFC.String(strings.TrimSpace(text))
}

func (d *Document) index() {
	for _, name := range d.Names() {
		d.Keys = append(d.Keys, Called(name))
	}
	for _, edge := range d.Edges {
		if !edge.Nested {
			d.Keys = append(d.Keys, Naming(edge.Target))
		}
	}
}
