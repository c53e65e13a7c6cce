package instructions

import (
	"bytes"
	"strings"

	"brainwatch/model/markdown"
)

// A Body is the text of a file below its frontmatter, read once for references and commands.
// It holds the file's bytes, so no document may keep it.
type Body struct {
	markdown.Marks
	data []byte
	// prose is data with hidden in the place of frontmatter, code, comments, links and imports.
	prose   []byte
	imports []markdown.Mark
}

// hidden stands for a byte that is not prose. It is neither white space nor part of a word.
const hidden = 0

// ReadBody reads a file from the start of its body.
func ReadBody(data []byte, from markdown.Start) *Body {
	body := &Body{Marks: markdown.FindMarks(data, from), data: data, prose: bytes.Clone(data)}
	body.hide(markdown.Span{End: min(from.Offset, len(data))})
	for _, span := range body.Inert {
		body.hide(span)
	}
	body.imports = findImports(body.prose, from)
	for _, marks := range [][]markdown.Mark{body.Links, body.imports} {
		for _, mark := range marks {
			body.hide(mark.Outer)
		}
	}
	return body
}

// Text returns a copy of the bytes at a span.
func (b *Body) Text(span markdown.Span) string { return string(b.data[span.Start:span.End]) }

func (b *Body) hide(span markdown.Span) {
	for i := span.Start; i < span.End; i++ {
		if b.prose[i] != '\n' {
			b.prose[i] = hidden
		}
	}
}

// A Sentence is the prose on either side of a reference or a command, without code spans, links and imports.
type Sentence struct {
	Before, After string
}

func (s Sentence) String() string { return s.Before + " " + s.After }

// longestSentence bounds each side, so that a huge line with many references is read in linear time.
const longestSentence = 2000

// Sentence returns the one around a span, within its line. In a fence it is empty.
func (b *Body) Sentence(around markdown.Span) Sentence {
	start, end := around.Start, around.End
	for start > max(0, around.Start-longestSentence) && !b.breaksAt(start-1) {
		start--
	}
	for end < min(len(b.prose), around.End+longestSentence) && !b.breaksAt(end) {
		end++
	}
	return Sentence{Before: words(b.prose[start:around.Start]), After: words(b.prose[around.End:end])}
}

// breaksAt reports whether the byte at i parts two sentences. The space after "e.g." does not.
func (b *Body) breaksAt(i int) bool {
	if b.prose[i] != ' ' || i == 0 {
		return b.prose[i] == '\n'
	}
	isAbbreviation := bytes.EqualFold(b.prose[max(0, i-len("e.g.")):i], []byte("e.g."))
	return strings.IndexByte(".!?;", b.prose[i-1]) >= 0 && !isAbbreviation
}

func words(prose []byte) string {
	return string(bytes.Join(bytes.FieldsFunc(prose, func(r rune) bool { return r <= ' ' }), []byte(" ")))
}
