package kinds

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/markdown"
)

var (
	wikiLink = regexp.MustCompile(`\[\[([^\[\]|#]+)[^\[\]]*\]\]`)
	bareName = regexp.MustCompile(`([\pL\pM\pN_.-]+:?)`)
)

// references lists a document's edges, and what only mentions an artifact.
func references(view checks.View, parsed model.Document) []checks.Reference {
	document := parsed.(*kinds.Document)
	if document.Auxiliary {
		return nil
	}
	data, _ := view.Read(document.Path) // if it is gone, its edges are still known
	reader := referenceReader{view: view, from: document, lines: slices.Collect(markdown.Lines(data))}
	var found []checks.Reference
	for _, edge := range document.Edges {
		if !edge.Nested {
			found = append(found, reader.ofEdge(edge))
		}
	}
	found = append(found, reader.mentionsInOtherKeys()...)
	for line, inBody := range fields.MentionLines(data, document.Fault != nil) {
		pattern := bareName
		if inBody {
			pattern = wikiLink
		}
		found = append(found, reader.mentionsOn(line, pattern)...)
	}
	return found
}

// A referenceReader finds where the references of one document stand.
type referenceReader struct {
	view  checks.View
	from  *kinds.Document
	lines []markdown.Line
	// taken is where the latest wiki link in a value ends, so that a repeat on its line is looked for behind it.
	taken int
}

func (r *referenceReader) inField(edge kinds.Edge) checks.Reference {
	return r.view.FieldReference(r.from.Path, edge.Key, edge.Place(), front.Value{Text: edge.Written, Line: edge.Line})
}

func (r *referenceReader) ofEdge(edge kinds.Edge) checks.Reference {
	reference := r.inField(edge)
	var target checks.Target
	if to := resolve(r.view, r.from, edge); to != nil {
		target = r.view.Ref(to.Path).Target()
	}
	reference.Target = target
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		if rename, renamed := relocation.RenameOf(target); renamed {
			return edge.Naming(rename.ID), true
		}
		return edge.Written, true
	}
	if !strings.HasPrefix(edge.Written, "[[") || edge.Line > len(r.lines) {
		return reference
	}
	// A wiki link is respelt as bytes, since the YAML editor would put quotes around one that has none.
	line := r.lines[edge.Line-1]
	start := min(max(0, r.taken-line.Offset), len(line.Text))
	if i := bytes.Index(line.Text[start:], []byte(edge.Written)); i >= 0 {
		offset := line.Offset + start + i
		r.taken = offset + len(edge.Written)
		reference.Span, reference.Field = markdown.Span{Start: offset, End: r.taken}, front.Path{}
	}
	return reference
}

// mentionsInOtherKeys lists the ids under keys that are not declared as references. A bare number is seldom one.
func (r *referenceReader) mentionsInOtherKeys() []checks.Reference {
	var found []checks.Reference
	for _, member := range r.from.Front.Members() {
		if _, isReference := r.from.Kind.Reference(member.Key); isReference || isManaged(r.from.Kind, member.Key) {
			continue
		}
		for _, edge := range kinds.EdgesIn(member) {
			if !edge.Nested && strings.Trim(edge.Written, "0123456789") != "" {
				found = append(found, r.mention(r.inField(edge), edge.Target)...)
			}
		}
	}
	return found
}

// mentionsOn lists the matches of a pattern whose first group is an id.
func (r *referenceReader) mentionsOn(line markdown.Line, pattern *regexp.Regexp) []checks.Reference {
	var found []checks.Reference
	for _, at := range pattern.FindAllSubmatchIndex(line.Text, -1) {
		place := checks.Reference{
			Text: string(line.Text[at[0]:at[1]]), File: r.view.Abs(r.from.Path), Line: line.Number,
			Span: markdown.Span{Start: line.Offset + at[0], End: line.Offset + at[1]},
		}
		found = append(found, r.mention(place, strings.TrimSpace(string(line.Text[at[2]:at[3]])))...)
	}
	return found
}

// mention is an id where the declaration gives it no meaning. A rename reports it, and leaves it as it is.
func (r *referenceReader) mention(place checks.Reference, id string) []checks.Reference {
	to, found := checks.First[*kinds.Document](r.view, kinds.Called(id))
	if !found {
		return nil
	}
	target := r.view.Ref(to.Path).Target()
	place.Kind, place.Target = "mention", target
	place.Respell = func(relocation checks.Relocation) (string, bool) {
		_, renamed := relocation.RenameOf(target)
		return place.Text, !renamed
	}
	return []checks.Reference{place}
}
