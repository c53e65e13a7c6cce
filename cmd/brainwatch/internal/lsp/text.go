package lsp

import (
	"bytes"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"brainwatch/model/markdown"
)

// A text is one version of a file. It translates between the workspace, which counts bytes from 0 and lines from 1,
// and the editor, which counts in its own encoding and also ends a line at a lone CR.
type text struct {
	data     []byte
	encoding protocol.PositionEncodingKind
	// starts holds the offset of each of the editor's lines, and lines that of each of the workspace's.
	starts, lines []int
}

func newText(data []byte, encoding protocol.PositionEncodingKind) *text {
	t := &text{data: data, encoding: encoding, starts: []int{0}, lines: []int{0}}
	for i, c := range data {
		if c == '\n' {
			t.lines = append(t.lines, i+1)
		}
		if c == '\n' || c == '\r' && !bytes.HasPrefix(data[i+1:], []byte("\n")) {
			t.starts = append(t.starts, i+1)
		}
	}
	return t
}

// savedText is for a file that is not open. An editor that opens it will not count its byte order mark.
func savedText(data []byte, encoding protocol.PositionEncodingKind) *text {
	t := newText(data, encoding)
	if bytes.HasPrefix(data, []byte(markdown.BOM)) {
		t.starts[0] = len(markdown.BOM)
	}
	return t
}

// width is how many of the editor's units a character takes, whose size is in bytes.
func (t *text) width(r rune, size int) uint32 {
	switch t.encoding {
	case protocol.PositionEncodingKindUTF8:
		return uint32(size)
	case protocol.PositionEncodingKindUTF32:
		return 1
	}
	return uint32(utf16.RuneLen(r))
}

// offset takes a position beyond its line for the line's end, and one within a character for that one's start.
func (t *text) offset(position protocol.Position) int {
	if position.Line >= uint32(len(t.starts)) {
		return len(t.data)
	}
	at := t.starts[position.Line]
	for left := position.Character; at < len(t.data); {
		r, size := utf8.DecodeRune(t.data[at:])
		if r == '\r' || r == '\n' || t.width(r, size) > left {
			break
		}
		left -= t.width(r, size)
		at += size
	}
	return at
}

func (t *text) position(offset int) protocol.Position {
	offset = min(max(offset, t.starts[0]), len(t.data))
	next, _ := slices.BinarySearch(t.starts, offset+1)
	position := protocol.Position{Line: uint32(next - 1)}
	for at := t.starts[next-1]; at < offset && t.data[at] != '\r'; {
		r, size := utf8.DecodeRune(t.data[at:])
		position.Character += t.width(r, size)
		at += size
	}
	return position
}

func (t *text) rangeOf(span markdown.Span) protocol.Range {
	return protocol.Range{Start: t.position(span.Start), End: t.position(span.End)}
}

// lineAt is the workspace's number for the line of an offset.
func (t *text) lineAt(offset int) int {
	line, _ := slices.BinarySearch(t.lines, offset+1)
	return line
}

// lineSpan is one of the workspace's lines, without its ending or a byte order mark. Line 0 stands for the first.
func (t *text) lineSpan(line int) markdown.Span {
	line = min(max(line, 1), len(t.lines))
	span := markdown.Span{Start: t.lines[line-1], End: len(t.data)}
	if line < len(t.lines) {
		span.End = t.lines[line]
	}
	if line == 1 && bytes.HasPrefix(t.data, []byte(markdown.BOM)) {
		span.Start = len(markdown.BOM)
	}
	span.End = span.Start + len(bytes.TrimRight(t.data[span.Start:span.End], "\r\n"))
	return span
}

// lineText is lineSpan without the blanks at either end.
func (t *text) lineText(line int) markdown.Span {
	span := t.lineSpan(line)
	span.Start = span.End - len(bytes.TrimLeft(t.data[span.Start:span.End], " \t"))
	span.End = span.Start + len(bytes.TrimRight(t.data[span.Start:span.End], " \t"))
	return span
}

func (t *text) replaced(stretch protocol.Range, with string) *text {
	start := t.offset(stretch.Start)
	end := max(start, t.offset(stretch.End))
	return newText(slices.Concat(t.data[:start], []byte(with), t.data[end:]), t.encoding)
}
