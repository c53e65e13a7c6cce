package contracts

import (
	"bytes"
	"path"
	"regexp"
	"unicode"
	"unicode/utf8"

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
	// InData is set in a string and in YAML, where other words would change what a program does.
	InData bool

	onward string // from the marker on, as far as a wrapped annotation may run
}

// Completed turns the bytes of a near miss's Span into an annotation.
func Completed(written []byte, contract string) string {
	return marker + string(written[len(marker):]) + " (" + contract + ")"
}

// Completed is the text of the Span as an annotation: with a path, and with the marker in lower case.
func (m NearMiss) Completed(contract string) string {
	return Completed([]byte(m.onward[:m.Span.End-m.Span.Start]), contract)
}

// Written is the text of an annotation.
func Written(name, contract string) string { return marker + " " + name + " (" + contract + ")" }

// CanAnnotate reports whether an annotation with a name and a path reads back as those.
// Code spans prevent it, and parentheses other than balanced ones in the path.
func CanAnnotate(name, contract string) bool {
	var file File
	file.findAnnotations([]byte(Written(name, contract)))
	return len(file.Annotations) == 1 && file.Annotations[0].Name == name && file.Annotations[0].Contract == contract
}

var (
	malformed = regexp.MustCompile(`(?i)invariant:\s*[^\s*].*?[(\[][^)\]]*\.(md|invariants)\b[^)\]]*[)\]]`)
	pathless  = regexp.MustCompile(`(?i)(//|#|/\*|--|;)\s*invariant:\s*\S`)
)

const marker = `invariant:`

// nextMarker finds the marker as a word of its own, in any letter case, by its colon. It gives -1 for none.
func nextMarker(data []byte, from int) int {
	for at := from + len(marker) - 1; at < len(data); at++ {
		colon := bytes.IndexByte(data[at:], ':')
		if colon < 0 {
			break
		}
		at += colon
		start := at + 1 - len(marker)
		if data[at-1]|0x20 == 't' && bytes.EqualFold(data[start:at+1], []byte(marker)) && !endsInWord(data[:start]) {
			return start
		}
	}
	return -1
}

// endsInWord reports whether what follows text goes on with a word, be it after a hyphen.
// Letters without case do not count, since Chinese and Japanese put no spaces around a term.
func endsInWord(text []byte) bool {
	last, _ := utf8.DecodeLastRune(bytes.TrimSuffix(text, []byte("-")))
	return last == '_' || unicode.In(last, unicode.Lu, unicode.Ll, unicode.Nd)
}

func (f *File) findAnnotations(data []byte) {
	line, counted := 1, 0
	for at := nextMarker(data, 0); at >= 0; {
		start, end := bytes.LastIndexByte(data[:at], '\n')+1, len(data)
		if length := bytes.IndexByte(data[at:], '\n'); length >= 0 {
			end = at + length
		}
		line += bytes.Count(data[counted:start], []byte("\n"))
		counted = start
		text := withoutCodeSpans(data[start:end])
		if found := annotationsIn(data, text, start, line); len(found) > 0 {
			f.Annotations = append(f.Annotations, found...)
		} else {
			f.readNearMiss(data, text, start, line)
		}
		at = nextMarker(data, end)
	}
}

// annotationsIn reads one line. Its text has the code spans blanked, and starts at an offset of data.
func annotationsIn(data, text []byte, offset, line int) []Annotation {
	var found []Annotation
	for at := nextMarker(text, 0); at >= 0; at = nextMarker(text, at) {
		isLowerCase := bytes.HasPrefix(text[at:], []byte(marker))
		at += len(marker)
		if !isLowerCase {
			continue
		}
		length := bytes.IndexByte(text[at:], '(')
		if length < 0 {
			break
		}
		name := trimmed(text, markdown.Span{Start: at, End: at + length})
		at += length + 1
		end := pathEnd(text, at)
		if end < 0 || length == 0 {
			continue
		}
		found = append(found, Annotation{
			Name: string(text[name.Start:name.End]), Contract: string(data[offset+at : offset+end]), Line: line,
			NameSpan:     markdown.Span{Start: offset + name.Start, End: offset + name.End},
			ContractSpan: markdown.Span{Start: offset + at, End: offset + end},
		})
		at = end
	}
	return found
}

// pathEnd finds the parenthesis that ends a contract's path, past pairs within it. It gives -1 for none.
func pathEnd(text []byte, start int) int {
	const longest = 4096
	depth := 0
	for at := start; at < min(len(text), start+longest) && depth >= 0; at++ {
		switch {
		case text[at] == '(':
			depth++
		case text[at] == ')' && bytes.HasSuffix(text[start:at], []byte(ContractSuffix)):
			return at
		case text[at] == ')':
			depth--
		}
	}
	return -1
}

func (f *File) readNearMiss(data, text []byte, offset, line int) {
	const longestWrapped = 600
	at := nextMarker(text, 0)
	if at < 0 {
		return
	}
	rest := trimmed(text, markdown.Span{Start: at + len(marker), End: len(text)})
	for _, closer := range []string{"*/", "-->"} {
		if bytes.HasSuffix(text[rest.Start:rest.End], []byte(closer)) {
			rest = trimmed(text, markdown.Span{Start: rest.Start, End: rest.End - len(closer)})
		}
	}
	miss := NearMiss{
		Flaw: Loose, Line: line, Text: string(text[rest.Start:rest.End]),
		Span:   markdown.Span{Start: offset + at, End: offset + rest.End},
		InData: path.Ext(f.Path) == ".yaml" || path.Ext(f.Path) == ".yml" || endsInString(text[:at]),
		onward: string(data[offset+at : min(len(data), offset+len(text)+longestWrapped)]),
	}
	switch {
	case malformed.Match(text[at:]):
		miss.Flaw = Malformed
	case IsMarkdown(f.Path):
		return
	case !bytes.ContainsAny(text, "([") && pathless.Match(text):
		miss.Flaw = Pathless
	}
	f.NearMisses = append(f.NearMisses, miss)
}

// endsInString reports whether the start of a line leaves a quotation open, other than a docstring.
func endsInString(text []byte) bool {
	text = bytes.ReplaceAll(text, []byte(`"""`), nil)
	return bytes.Count(text, []byte(`"`))%2 == 1 || bytes.Count(text, []byte("'"))%2 == 1
}
