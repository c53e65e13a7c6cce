// Package markdown finds the lines, headings and links of a Markdown file,
// with their places in it, and splices lines without disturbing the rest.
// It renders nothing, reads no file and knows nothing of frontmatter.
//
// Functions take the whole file, and a Start that says where its body begins.
// Only a Line refers to the caller's bytes; every other result is a copy.
package markdown

import (
	"bytes"
	"iter"
)

// BOM is the mark that some editors put at the start of a UTF-8 file.
const BOM = "\uFEFF"

// Start is where to begin reading a file. The zero Start is its first line.
type Start struct {
	Offset int
	Line   int
}

// in returns the start within data, past a BOM and counting lines from 1.
func (s Start) in(data []byte) Start {
	if s.Offset == 0 && bytes.HasPrefix(data, []byte(BOM)) {
		s.Offset = len(BOM)
	}
	return Start{Offset: min(s.Offset, len(data)), Line: max(s.Line, 1)}
}

// Span is the bytes data[Start:End] of a file.
type Span struct {
	Start, End int
}

// Line is one line of a file.
type Line struct {
	Number int    // from 1
	Offset int    // of Text in the file
	Next   int    // offset of the following line
	Text   []byte // without CR, LF or BOM; part of the caller's bytes
}

// Lines yields every line of a file.
func Lines(data []byte) iter.Seq[Line] {
	return LinesFrom(data, Start{})
}

// LinesFrom yields the lines of a file from a start.
func LinesFrom(data []byte, from Start) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		at := from.in(data)
		for at.Offset < len(data) {
			line := lineAt(data, at)
			if !yield(line) {
				return
			}
			at = Start{Offset: line.Next, Line: at.Line + 1}
		}
	}
}

func lineAt(data []byte, at Start) Line {
	text, next := data[at.Offset:], len(data)
	if i := bytes.IndexByte(text, '\n'); i >= 0 {
		text, next = text[:i], at.Offset+i+1
	}
	if n := len(text); n > 0 && text[n-1] == '\r' {
		text = text[:n-1]
	}
	return Line{Number: at.Line, Offset: at.Offset, Next: next, Text: text[:len(text):len(text)]}
}

// LineEnding returns how the file's first line ends: "\r\n", or else "\n".
func LineEnding(data []byte) string {
	if i := bytes.IndexByte(data, '\n'); i > 0 && data[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

func trimBlanks(text []byte) []byte {
	return bytes.Trim(text, " \t")
}
