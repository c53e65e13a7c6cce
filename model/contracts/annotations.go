package contracts

import (
	"bytes"
	"regexp"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// An Annotation is a place in a file that says which record it enforces.
type Annotation struct {
	Name, Contract         string
	Line                   int
	NameSpan, ContractSpan markdown.Span
}

// Key finds the files that have this annotation.
func (a Annotation) Key() model.Key { return AnnotationKey(a.Contract, a.Name) }

// AnnotationKey finds the files that annotate a record.
func AnnotationKey(contract, name string) model.Key {
	return model.Key{Space: ByAnnotation, Name: contract + "#" + name}
}

// Flaw is how a line falls short of being an annotation.
type Flaw uint8

// The flaws.
const (
	// Malformed lines have a path, in a form that is not read.
	Malformed Flaw = iota
	// Pathless lines are comments with the marker and no path.
	Pathless
	// Loose lines have only the marker, and matter if a record's name follows it.
	Loose
)

// A NearMiss is a line with the marker and no annotation.
type NearMiss struct {
	Flaw Flaw
	Line int
	// Text follows the marker, without the end of a comment.
	Text string
	// Span runs from the marker to the end of Text.
	Span markdown.Span
}

// Completed turns the bytes of a near miss's Span into an annotation.
func Completed(written []byte, contract string) string {
	return marker + string(written[len(marker):]) + " (" + contract + ")"
}

// CanAnnotate reports whether an annotation with a name and a path reads back as those. Parentheses and code spans prevent it.
func CanAnnotate(name, contract string) bool {
	m := annotation.FindSubmatch(withoutCodeSpans([]byte(marker + " " + name + " (" + contract + ")")))
	return m != nil && string(m[1]) == name && string(m[2]) == contract
}

var (
	annotation = regexp.MustCompile(`invariant:\s*([^(]+?)\s*\(([^)]*\.invariants\.md)\)`)
	malformed  = regexp.MustCompile(`(?i)invariant:\s*[^\s*].*?[(\[][^)\]]*\.(md|invariants)\b[^)\]]*[)\]]`)
	pathless   = regexp.MustCompile(`(?i)(//|#|/\*|--|;)\s*invariant:\s*\S`)
)

const marker = `invariant:`

// nextMarker finds the marker in any letter case, by its colon. It gives -1 for none.
func nextMarker(data []byte, from int) int {
	for at := from + len(marker) - 1; at < len(data); at++ {
		colon := bytes.IndexByte(data[at:], ':')
		if colon < 0 {
			break
		}
		at += colon
		if start := at + 1 - len(marker); data[at-1]|0x20 == 't' && bytes.EqualFold(data[start:at+1], []byte(marker)) {
			return start
		}
	}
	return -1
}

func (f *File) findAnnotations(data []byte) {
	line, counted := 1, 0
	for at := nextMarker(data, 0); at >= 0; {
		start, end := bytes.LastIndexByte(data[:at], '\n')+1, len(data)
		if length := bytes.IndexByte(data[at:], '\n'); length >= 0 {
			end = at + length
		}
		line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
		f.readLine(withoutCodeSpans(data[start:end]), start, line)
		at = nextMarker(data, end)
	}
}

func (f *File) readLine(text []byte, offset, line int) {
	matches := annotation.FindAllSubmatchIndex(text, -1)
	for _, m := range matches {
		f.Annotations = append(f.Annotations, Annotation{
			Name: string(text[m[2]:m[3]]), Contract: string(text[m[4]:m[5]]), Line: line,
			NameSpan:     markdown.Span{Start: offset + m[2], End: offset + m[3]},
			ContractSpan: markdown.Span{Start: offset + m[4], End: offset + m[5]},
		})
	}
	at := nextMarker(text, 0)
	if len(matches) > 0 || at < 0 {
		return
	}
	rest := trimmed(text, markdown.Span{Start: at + len(marker), End: len(text)})
	for _, closer := range []string{"*/", "-->"} {
		if bytes.HasSuffix(text[rest.Start:rest.End], []byte(closer)) {
			rest = trimmed(text, markdown.Span{Start: rest.Start, End: rest.End - len(closer)})
		}
	}
	miss := NearMiss{Flaw: Loose, Line: line, Text: string(text[rest.Start:rest.End]), Span: markdown.Span{Start: offset + at, End: offset + rest.End}}
	switch {
	case malformed.Match(text):
		miss.Flaw = Malformed
	case IsMarkdown(f.Path):
		return
	case !bytes.ContainsAny(text, "([") && pathless.Match(text):
		miss.Flaw = Pathless
	}
	f.NearMisses = append(f.NearMisses, miss)
}
