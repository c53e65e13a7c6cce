package vault

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// Format reads every Markdown file of a vault.
func Format() model.Format { return model.Format{Wants: wants, Parse: Parse} }

func isOwed(at string) bool {
	top, _, _ := strings.Cut(at, "/")
	return slices.Contains(Directories, top)
}

func wants(at string, entry model.Entry) model.Want {
	switch {
	case strings.HasPrefix(entry.Name, "."), entry.Name == "node_modules" && !isOwed(at): // a vault may be the whole repository
		return model.Skip
	case entry.IsDir(), strings.EqualFold(path.Ext(entry.Name), ".md"):
		return model.Read
	}
	return model.Skip
}

// Parse reads one file, and returns nil if it is no artifact.
func Parse(file model.File) model.Document {
	owed := isOwed(file.Path)
	if owed && strings.EqualFold(path.Base(file.Path), "README.md") {
		return nil
	}
	document := &Document{Header: model.Header{Path: file.Path, Auxiliary: file.Entry.IsDir()}}
	switch block := front.Parse(file.Data); {
	case file.Err != nil:
		document.Fault = front.Unreadable(file.Err)
	case block.Fault != nil:
		document.Fault, document.ID = block.Fault, front.Guess(file.Data, "id")
		owed = owed || file.Path == SchemaFile || document.ID != "" && Type(front.Guess(file.Data, "type")).Known()
	case !block.Present:
		document.Fault = front.Missing()
	default:
		document.read(file.Data, block)
		if !owed && (document.ID == "" || !document.Type.Known()) {
			document.Auxiliary = true
			owed = file.Path == SchemaFile // it may still state a version
		} else {
			owed = true
		}
	}
	if !owed {
		return nil
	}
	if document.index(); document.Fault != nil && bytes.Contains(file.Data, []byte("supersedes")) {
		document.Keys = append(document.Keys, UnreadSuccessors)
	}
	return document
}

func (d *Document) read(data []byte, block front.Block) {
	d.Front = block.Value
	d.ID, d.Type, d.Status = norm.NFC.String(d.Get("id").Text), Type(d.Get("type").Text), d.Get("status").Text
	d.Created, _ = dates.Parse(d.Get("created").Text)
	if heading, ok := markdown.FirstHeading(data, block.BodyStart()); ok {
		d.Title = heading.Text
	}
	for _, member := range block.Members() {
		if slices.Contains(EdgeKinds, member.Key) && (block.Repeats == nil || d.Get(member.Key) == member) {
			d.readEdges(member.WithWikiLinks())
		}
	}
}

func (d *Document) readEdges(member front.Value) {
	add := func(entry front.Value, index int) {
		if entry.IsNested() {
			edge := Edge{Kind: member.Key, Target: entry.Inline(), Line: entry.Line, Index: index, Nested: true}
			d.Edges = append(d.Edges, edge)
		} else if target := Unwrap(entry.Text); target != "" && !strings.EqualFold(target, "none") {
			d.Edges = append(d.Edges, Edge{Kind: member.Key, Target: norm.NFC.String(target), Line: entry.Line, Index: index})
		}
	}
	if member.Kind != front.List {
		add(member, -1)
		return
	}
	for i, entry := range member.List() {
		add(entry, i)
	}
}

// Unwrap returns the id in "[[id]]", "[[id|label]]" or "[[id#heading]]", and any other text as it is.
func Unwrap(text string) string {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[[") || !strings.HasSuffix(text, "]]") {
		return text
	}
	inner := text[2 : len(text)-2]
	if i := strings.IndexAny(inner, "|#"); i >= 0 {
		inner = inner[:i]
	}
	return strings.TrimSpace(inner)
}

func (d *Document) index() {
	if d.Auxiliary {
		d.Edges = nil
		return
	}
	d.Keys = make([]model.Key, 0, 1+len(d.Edges))
	for _, name := range d.Names() {
		d.Keys = append(d.Keys, model.Key{Space: ByID, Name: name})
	}
	if d.IsExploration() {
		d.Keys = append(d.Keys, model.Key{Space: ByLocalID, Name: d.Name()})
	}
	for _, edge := range d.Edges {
		d.Keys = append(d.Keys, model.Key{Space: edge.Kind, Name: edge.Target})
		if edge.Nested && edge.Kind == "arc" {
			d.Keys = append(d.Keys, NestedArcs)
		}
	}
}

// Names are those that mean the artifact anywhere in the vault.
func (d *Document) Names() []string {
	var names []string
	if d.IsExploration() {
		for _, inquiry := range d.Inquiries() {
			names = append(names, inquiry+"/"+d.Name())
		}
		return names
	}
	if names = []string{norm.NFC.String(d.Name())}; d.Fault != nil && d.NameByPlace() != names[0] {
		names = append(names, norm.NFC.String(d.NameByPlace()))
	}
	return names
}
