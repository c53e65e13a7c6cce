package vault

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/vault"
)

var (
	wikiLink = regexp.MustCompile(`\[\[[^\[\]]+\]\]`)
	bareName = regexp.MustCompile(`[\pL\pM\pN_./-]+:?`)
)

// references lists a document's edges, the wiki links in its other values, and what only mentions an artifact.
func references(view checks.View, parsed model.Document) []checks.Reference {
	document := parsed.(*vault.Document)
	if document.Auxiliary {
		return nil
	}
	data, _ := view.Read(document.Path) // if it is gone, its edges are still known
	reader := referenceReader{view: view, from: document, lines: slices.Collect(markdown.Lines(data))}
	var found []checks.Reference
	for _, edge := range slices.Concat(document.Edges, document.WikiLinks()) {
		if !edge.Nested {
			found = append(found, reader.ofEdge(edge))
		}
	}
	for line, inBody := range fields.MentionLines(data, document.Fault != nil) {
		pattern := bareName
		if inBody {
			pattern = wikiLink
		}
		found = append(found, reader.mentions(line, pattern)...)
	}
	return found
}

// A referenceReader finds where the references of one document stand.
type referenceReader struct {
	view  checks.View
	from  *vault.Document
	lines []markdown.Line
	// last is the latest wiki link in a value, so that a repeat on its line is looked for behind it.
	last checks.Reference
}

func (r *referenceReader) ofEdge(edge vault.Edge) checks.Reference {
	value := front.Value{Text: r.from.Written(edge), Line: edge.Line}
	reference := r.aimed(r.view.FieldReference(r.from.Path, edge.Kind, edge.Place(), value), edge)
	if !vault.IsWikiLink(value.Text) || edge.Line > len(r.lines) {
		return reference
	}
	// A wiki link is respelt as bytes, since the YAML editor would put quotes around one that has none.
	line, start := r.lines[edge.Line-1], 0
	if r.last.Line == line.Number {
		start = r.last.Span.End - line.Offset
	}
	if i := bytes.Index(line.Text[start:], []byte(value.Text)); i >= 0 {
		offset := line.Offset + start + i
		reference.Span = markdown.Span{Start: offset, End: offset + len(value.Text)}
		reference.Field = front.Path{}
		r.last = reference
	}
	return reference
}

// mentions lists the matches that name an artifact where the format gives that no meaning: in a body, or in
// frontmatter that does not parse. A move reports them, and leaves them as they are.
func (r *referenceReader) mentions(line markdown.Line, pattern *regexp.Regexp) []checks.Reference {
	var found []checks.Reference
	for _, at := range pattern.FindAllIndex(line.Text, -1) {
		text := string(line.Text[at[0]:at[1]])
		mention := checks.Reference{Kind: "mention", Text: text, File: r.view.Abs(r.from.Path), Line: line.Number}
		mention.Span = markdown.Span{Start: line.Offset + at[0], End: line.Offset + at[1]}
		mention = r.aimed(mention, vault.Edge{Target: norm.NFC.String(vault.Unwrap(text))})
		respell := mention.Respell
		mention.Respell = func(relocation checks.Relocation) (string, bool) {
			now, _ := respell(relocation)
			return text, now == text
		}
		if mention.Target.Path != "" {
			found = append(found, mention)
		}
	}
	return found
}

// aimed gives a reference the target of an edge. Only the name in its text is respelt, so that [[id#part|label]] keeps
// its shape.
func (r *referenceReader) aimed(reference checks.Reference, edge vault.Edge) checks.Reference {
	text := reference.Text
	reference.Respell = func(checks.Relocation) (string, bool) { return text, true }
	to := resolve(r.view, r.from, edge)
	if to == nil {
		return reference
	}
	nameAfter := renamer(r.view, to, edge.Target)
	reference.Target = r.view.Ref(to.Path).Target()
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		if name := nameAfter(relocation); name != edge.Target {
			return strings.Replace(text, vault.Unwrap(text), name, 1), true
		}
		return text, true
	}
	return reference
}

// renamer tells what one name of an artifact becomes. INQUIRY/ID follows both the inquiry and the exploration.
func renamer(view checks.View, to *vault.Document, name string) func(checks.Relocation) string {
	target := view.Ref(to.Path).Target()
	qualifier, id, qualified := strings.Cut(name, "/")
	if !qualified || !to.IsExploration() {
		return func(relocation checks.Relocation) string { return idAfter(relocation, target, name) }
	}
	var inquiry checks.Target
	if document := named(view, qualifier); document != nil {
		inquiry = view.Ref(document.Path).Target()
	}
	root := view.Dir()
	return func(relocation checks.Relocation) string {
		now := idAfter(relocation, inquiry, qualifier)
		if inquiry.Path == "" && qualifier == to.InquiryByPlace() {
			now = vault.InquiryAt(model.Relative(root, relocation.Path(target.Path)))
		}
		return now + "/" + idAfter(relocation, target, id)
	}
}

func idAfter(relocation checks.Relocation, target checks.Target, id string) string {
	if rename, renamed := relocation.RenameOf(target); renamed {
		return rename.ID
	}
	return id
}
