package contracts

import (
	"bytes"
	"iter"
	"slices"

	"brainwatch/model/markdown"
)

// withoutInertText returns a copy with blocks of code and HTML comments blanked, so that offsets and lines stay.
func withoutInertText(data []byte) []byte {
	prose, code := bytes.Clone(data), markdown.CodeLines(data, markdown.Start{})
	lastClose, inComment := bytes.LastIndex(data, []byte("-->")), false
	for line := range markdown.Lines(prose) {
		_, isCode := slices.BinarySearch(code, line.Number)
		// In the middle of prose, a <!-- that nothing closes is only text.
		mayOpen := line.Offset < lastClose || bytes.HasPrefix(bytes.TrimSpace(line.Text), []byte("<!--"))
		switch {
		case isCode && !inComment:
			blank(line.Text)
		case inComment || mayOpen:
			inComment = blankComments(line.Text, inComment)
		}
	}
	return prose
}

// blankComments reports whether a comment is still open at the end of the line.
func blankComments(text []byte, inComment bool) bool {
	for len(text) > 0 {
		if inComment {
			end := bytes.Index(text, []byte("-->"))
			if end < 0 {
				blank(text)
				return true
			}
			blank(text[:end+3])
			text, inComment = text[end+3:], false
			continue
		}
		opening := commentOpening(text)
		if opening < 0 {
			return false
		}
		text, inComment = text[opening:], true
	}
	return inComment
}

// commentOpening finds the first <!-- of a line outside its code spans. It gives -1 for none.
func commentOpening(line []byte) int {
	first := bytes.Index(line, []byte("<!--"))
	if first < 0 || bytes.IndexByte(line[:first], '`') < 0 {
		return first
	}
	return bytes.Index(withoutCodeSpans(line), []byte("<!--"))
}

// codeSpans yields each code span of one line: with its backticks, and without.
// A span ends at the next run of as many backticks; a run without one is only text.
func codeSpans(line []byte) iter.Seq2[markdown.Span, markdown.Span] {
	return func(yield func(whole, inner markdown.Span) bool) {
		for at := 0; ; {
			opening, found := nextBackticks(line, at)
			if !found {
				return
			}
			at = opening.End
			closing, found := nextBackticks(line, at)
			for found && closing.End-closing.Start != opening.End-opening.Start {
				closing, found = nextBackticks(line, closing.End)
			}
			if !found {
				continue
			}
			at = closing.End
			whole := markdown.Span{Start: opening.Start, End: closing.End}
			if !yield(whole, markdown.Span{Start: opening.End, End: closing.Start}) {
				return
			}
		}
	}
}

func nextBackticks(line []byte, from int) (run markdown.Span, found bool) {
	distance := bytes.IndexByte(line[from:], '`')
	if distance < 0 {
		return run, false
	}
	start := from + distance
	return markdown.Span{Start: start, End: len(line) - len(bytes.TrimLeft(line[start:], "`"))}, true
}

// withoutCodeSpans returns a copy of some lines with their code spans blanked.
func withoutCodeSpans(data []byte) []byte {
	masked := bytes.Clone(data)
	for line := range bytes.Lines(masked) {
		for whole := range codeSpans(line) {
			blank(line[whole.Start:whole.End])
		}
	}
	return masked
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// CodeSpans returns the text of each code span in a line.
func CodeSpans(line string) []string {
	var spans []string
	for _, inner := range codeSpans([]byte(line)) {
		spans = append(spans, line[inner.Start:inner.End])
	}
	return spans
}
