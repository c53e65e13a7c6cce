package markdown

import (
	"bytes"
	"slices"
	"strings"
)

// Replace returns a copy of data with text in place of a span.
func Replace(data []byte, span Span, text string) []byte {
	return slices.Concat(data[:span.Start], []byte(text), data[span.End:])
}

// ReplaceLine returns a copy of data with other text on one line, which keeps
// its ending. A line that does not exist changes nothing.
func ReplaceLine(data []byte, number int, text string) []byte {
	for line := range Lines(data) {
		if line.Number == number {
			return Replace(data, Span{line.Offset, line.Offset + len(line.Text)}, text)
		}
	}
	return bytes.Clone(data)
}

// InsertLines returns a copy of data with lines added after line number after:
// at the top for 0, at the end for a number past it. They end as the file's
// lines do, and a file without a last newline stays so.
func InsertLines(data []byte, after int, lines ...string) []byte {
	if len(lines) == 0 {
		return bytes.Clone(data)
	}
	top := Start{}.in(data).Offset
	at := top
	for line := range Lines(data) {
		if line.Number > after {
			break
		}
		at = line.Next
	}
	ending := LineEnding(data)
	text := strings.Join(lines, ending)
	if at > top && data[at-1] != '\n' {
		return Replace(data, Span{at, at}, ending+text)
	}
	return Replace(data, Span{at, at}, text+ending)
}

// RemoveLines returns a copy of data without the lines first to last,
// inclusive. A file without a last newline stays so.
func RemoveLines(data []byte, first, last int) []byte {
	var cut Span
	previousEnd := Start{}.in(data).Offset
	for line := range Lines(data) {
		if line.Number > last {
			break
		}
		if line.Number < first {
			previousEnd = line.Offset + len(line.Text)
			continue
		}
		if cut.End == 0 {
			cut.Start = line.Offset
		}
		cut.End = line.Next
	}
	if cut.End > 0 && data[cut.End-1] != '\n' {
		cut.Start = previousEnd
	}
	return Replace(data, cut, "")
}
