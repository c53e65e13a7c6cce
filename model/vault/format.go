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
func Format() model.Format { return model.Format{Wants: wants, Parse: Parse, Shareable: true} }

func inArtifactDirectory(at string) bool {
	top, _, _ := strings.Cut(at, "/")
	return slices.Contains(Directories, top)
}

func wants(at string, entry model.Entry) model.Want {
	switch {
	case strings.HasPrefix(entry.Name, "."):
		return model.Skip
	case entry.Name == "node_modules" && !inArtifactDirectory(at): // a vault may be the whole repository
		return model.Skip
	case entry.IsDir(), strings.EqualFold(path.Ext(entry.Name), ".md"):
		return model.Read
	}
	return model.Skip
}

// Parse reads one file, and returns nil if it is no artifact.
func Parse(file model.File) model.Document {
	belongs := inArtifactDirectory(file.Path)
	if belongs && strings.EqualFold(path.Base(file.Path), "README.md") {
		return nil
	}
	document := &Document{Header: model.Header{Path: file.Path, Auxiliary: file.Entry.IsDir()}}
	switch block := front.Parse(file.Data); {
	case file.Err != nil:
		document.Fault = front.Unreadable(file.Err)
	case block.Fault != nil:
		document.Fault = block.Fault
		document.ID = front.Guess(file.Data, "id")
		looksLikeOne := document.ID != "" && Type(front.Guess(file.Data, "type")).Known()
		belongs = belongs || file.Path == SchemaFile || looksLikeOne
	case !block.Present:
		document.Fault = front.Missing()
	default:
		document.read(file.Data, block)
		if !belongs && (document.ID == "" || !document.Type.Known()) {
			document.Auxiliary = true
			belongs = file.Path == SchemaFile // it may still state a version
		} else {
			belongs = true
		}
	}
	if !belongs {
		return nil
	}
	document.index()
	if document.Fault != nil && bytes.Contains(file.Data, []byte("supersedes")) {
		document.Keys = append(document.Keys, UnreadSuccessors)
	}
	return document
}

func (d *Document) read(data []byte, block front.Block) {
	d.Front = block.Value
	d.ID = norm.NFC.String(d.Get("id").Text)
	d.Type = Type(d.Get("type").Text)
	d.Status = d.Get("status").Text
	d.Created, _ = dates.Parse(d.Get("created").Text)
	if heading, ok := markdown.FirstHeading(data, block.BodyStart()); ok {
		d.Title = heading.Text
	}
	for _, member := range block.Members() {
		if slices.Contains(EdgeKinds, member.Key) && (block.Repeats == nil || d.Get(member.Key) == member) {
			d.Edges = appendEdges(d.Edges, member.WithWikiLinks())
		}
	}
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
