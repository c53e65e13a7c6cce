package contracts

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/markdown"
)

// The kinds of reference. An annotation holds two: its record's name, and its contract's path.
const (
	annotationKind = "annotation"
	linkKind       = "link"
	linkTextKind   = "text"
	citationKind   = "citation"
	mentionKind    = "mention"
)

// references reads the file, since a snapshot keeps where a link or a mention stands, but not how it is spelt.
func references(view checks.View, document model.Document) []checks.Reference {
	file := document.(*contracts.File)
	uses := usesIn(view, file)
	if len(uses) == 0 {
		return nil
	}
	data, err := view.Read(file.Path)
	if err != nil {
		return nil // what cannot be read refers to nothing
	}
	var found []checks.Reference
	for _, use := range uses {
		found = append(found, use.references(fileText{view, file, data})...)
	}
	return found
}

// A fileText is a scanned file with its bytes.
type fileText struct {
	view checks.View
	file *contracts.File
	data []byte
}

// at allows for a file that has shrunk since it was parsed. A draft refuses to edit such a one.
func (f fileText) at(kind string, line int, span markdown.Span) checks.Reference {
	text := f.data[min(span.Start, len(f.data)):min(span.End, len(f.data))]
	return checks.Reference{Kind: kind, Text: string(text), File: f.view.Abs(f.file.Path), Line: line, Span: span}
}

func targetOf(view checks.View, record member) checks.Target {
	if record.Record == nil {
		return checks.Target{}
	}
	return checks.Target{Path: view.Abs(record.file.Path), Anchor: record.Slug}
}

func (f fileText) annotation(annotation contracts.Annotation, record member) []checks.Reference {
	name := f.at(annotationKind, annotation.Line, annotation.NameSpan).ByID(targetOf(f.view, record))
	contract := f.at(annotationKind, annotation.Line, annotation.ContractSpan).ByPath(f.view.Dir())
	readsBack := func(path string) bool { return contracts.CanAnnotate(annotation.Name, path) }
	return []checks.Reference{name, respeltOnlyIf(contract, readsBack)}
}

func (f fileText) citation(citation contracts.Citation) []checks.Reference {
	cited := f.at(citationKind, citation.Line, citation.Span).ByPath(f.view.Dir())
	isOneWord := func(path string) bool {
		return !strings.Contains(path, "`") && !strings.ContainsFunc(path, unicode.IsSpace)
	}
	return []checks.Reference{respeltOnlyIf(cited, isOneWord)}
}

func respeltOnlyIf(reference checks.Reference, isSafe func(text string) bool) checks.Reference {
	respell := reference.Respell
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		text, safe := respell(relocation)
		return text, safe && (text == reference.Text || isSafe(text))
	}
	return reference
}

// mention leaves out one that is a link's key, or that is listed as a link's text.
func (f fileText) mention(mention contracts.Mention, record member) []checks.Reference {
	for _, link := range f.file.Links {
		if mention.Span.Start < link.TextSpan.Start || link.TextSpan.End < mention.Span.End {
			continue
		}
		isText := hasNameAsText(link, record.Record) && resolveLink(f.view, f.file, link).record == record.Record
		if isText || link.Form == contracts.Collapsed {
			return nil
		}
	}
	return []checks.Reference{byName(f.at(mentionKind, mention.Line, mention.Span), targetOf(f.view, record))}
}

func (f fileText) link(l resolvedLink) []checks.Reference {
	var found []checks.Reference
	if l.record != nil && hasNameAsText(l.Link, l.record) {
		text := f.at(linkTextKind, l.Line, l.TextSpan)
		found = append(found, byName(text, targetOf(f.view, member{l.contract, l.record})))
	}
	if l.Form == contracts.Inline || l.Form == contracts.Definition {
		found = append(found, f.destination(l))
	}
	return found
}

func hasNameAsText(link contracts.Link, record *contracts.Record) bool {
	hasOwnText := link.Form == contracts.Inline || link.Form == contracts.Reference
	return hasOwnText && strings.Trim(link.Text, "*_") == record.Name
}

// destination differs from that of any Markdown link in two ways: its path may start at
// the root without a slash, and its anchor may be either spelling of the record's.
func (f fileText) destination(l resolvedLink) checks.Reference {
	reference := f.at(linkKind, l.Line, markdown.Span{Start: l.PathSpan.Start, End: l.AnchorSpan.End})
	top, impliedSlash := f.view.Abs(path.Dir(f.file.Path)), ""
	if f.startsAtRoot(l) {
		top = f.view.Dir()
		if !strings.HasPrefix(reference.Text, "/") {
			impliedSlash = "/"
		}
	}
	url := reference
	url.Text = impliedSlash + reference.Text
	url = url.ByURL(top)

	record := targetOf(f.view, member{l.contract, l.record})
	reference.Target = url.Target
	if l.record != nil {
		reference.Target = record
	}
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		text, safe := url.Respell(checks.Relocation{Moves: relocation.Moves})
		if rename, renamed := relocation.RenameOf(record); renamed && rename.Anchor != l.Anchor {
			address, _, _ := strings.Cut(text, "#")
			text = address + "#" + rename.Anchor
		}
		return strings.TrimPrefix(text, impliedSlash), safe
	}
	return reference
}

// startsAtRoot goes by the first directory of a link whose contract is gone, so that a move by hand can be finished.
func (f fileText) startsAtRoot(l resolvedLink) bool {
	dir := path.Dir(f.file.Path)
	first, _, hasDirectory := strings.Cut(l.Path, "/")
	switch {
	case l.Path == "":
		return false
	case l.contract == nil:
		return first == "" || dir != "." && hasDirectory && !f.view.Exists(path.Join(dir, first))
	case first == "":
		return l.contract.Path == path.Clean(strings.TrimLeft(l.Path, "/"))
	}
	return l.contract.Path != path.Join(dir, l.Path)
}

// byName returns the reference as one that holds the name of a record in prose.
func byName(reference checks.Reference, record checks.Target) checks.Reference {
	reference.Target = record
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		if rename, renamed := relocation.RenameOf(record); renamed {
			return reworded(reference.Text, rename.ID), true
		}
		return reference.Text, true
	}
	return reference
}

var (
	gap    = regexp.MustCompile(`(?s)(?:\s|<!--.*?-->)+`)
	padded = regexp.MustCompile(`(?s)^((?:[*_\s]|<!--.*?-->)*)(.*?)((?:[*_\s]|<!--.*?-->)*)$`)
)

// reworded puts a name in the place of another, and keeps its emphasis, where it wraps, and any comment in it.
func reworded(written, name string) string {
	parts := padded.FindStringSubmatch(written)
	before, gaps, after := parts[1], gap.FindAllString(parts[2], -1), parts[3]
	name = gap.ReplaceAllStringFunc(name, func(space string) string {
		if len(gaps) > 0 {
			space, gaps = gaps[0], gaps[1:]
		}
		return space
	})
	comments := slices.DeleteFunc(gaps, func(space string) bool { return strings.TrimSpace(space) == "" })
	return before + name + strings.TrimSpace(strings.Join(comments, "")) + after
}
