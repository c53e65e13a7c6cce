package brain

import (
	"bytes"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// Format reads a brain: every Markdown file and config.yaml, and no hidden name.
func Format() model.Format { return model.Format{Wants: wants, Parse: Parse, Shareable: true} }

func wants(path string, entry model.Entry) model.Want {
	switch {
	case strings.HasPrefix(entry.Name, "."):
		return model.Skip
	case entry.IsDir() || IsMarkdown(entry.Name) || path == SettingsFile:
		return model.Read
	case entry.Kind == model.BrokenLink && !strings.Contains(entry.Name, "."):
		return model.Read // most likely meant as a directory, so it is reported
	}
	return model.Name
}

// Parse reads one file of a brain.
func Parse(file model.File) model.Document {
	if file.Path == SettingsFile && file.Err == nil {
		return &Settings{Header: model.Header{Path: file.Path, Auxiliary: true}, Block: front.ParseYAML(file.Data)}
	}
	document := &Document{Header: model.Header{Path: file.Path}, Canonical: Canonical(file.Path)}
	kind, open := kindOf(document.Canonical)
	document.Kind = kind
	switch {
	case !IsMarkdown(file.Path) || file.Entry.IsDir():
		document.Kind, document.Auxiliary, document.Fault = Exempt, true, front.Unreadable(file.Err)
	case file.Err != nil:
		document.Fault = front.Unreadable(file.Err)
	case kind != Exempt || open && bytes.Contains(file.Data, []byte(Spec)):
		document.read(file.Data, open)
	}
	if document.Fault == nil && document.IsNotes() {
		document.Entries = entries(file.Data)
	}
	document.index()
	return document
}

func (d *Document) read(data []byte, open bool) {
	block := front.Parse(data)
	declared := block.Get("kind").Text
	if block.Fault != nil {
		declared = front.Guess(data, "kind")
	}
	if open && declared == string(Spec) {
		d.Kind = Spec
	}
	switch {
	case d.Kind == Exempt:
		return
	case block.Fault != nil:
		d.Fault, d.ID = block.Fault, front.Guess(data, "id")
		return
	case !block.Present:
		d.Fault = front.Missing()
		return
	}
	d.Front, d.Repeats = block.Value, block.Repeats
	d.ID, d.Status, d.SoftLinks = d.Text("id"), d.Get("status"), softLinks(d.Get("soft_links"))
	d.H1, _ = markdown.FirstHeading(data, block.BodyStart())
	if d.Kind == Node {
		d.Listing = listing(data, block.BodyStart(), "Leaves")
	}
}

func (d *Document) index() {
	if d.Kind != Thread && d.Kind != Node && d.Kind != Leaf && d.Kind != Spec {
		return
	}
	name := Composed(d.Name())
	d.Keys = []model.Key{{Space: ByID, Name: name}}
	if d.Kind == Thread && d.Slug() != name {
		d.Keys = append(d.Keys, model.Key{Space: BySlug, Name: d.Slug()})
	}
	if d.Kind == Leaf && d.Status.Text == "building" {
		for _, key := range []string{"impl_thread", "source_thread"} {
			d.Keys = append(d.Keys, model.Key{Space: ByBuildingThread, Name: Composed(d.Text(key))})
		}
	}
}
