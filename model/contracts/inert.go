package contracts

import (
	"bytes"

	"brainwatch/model/markdown"
)

// withoutInertText returns a copy with fences and HTML comments blanked, so that
// offsets and lines stay. The format has its own rule for fences: any indent, and no info string to weigh.
func withoutInertText(data []byte) []byte {
	prose := bytes.Clone(data)
	var fence []byte
	inComment := false
	for line := range markdown.Lines(prose) {
		start := bytes.TrimLeft(line.Text, " \t")
		switch run := fenceRun(start); {
		case fence != nil:
			if bytes.HasPrefix(start, fence) {
				fence = nil
			}
			blank(line.Text)
		case run != nil && !inComment:
			fence = bytes.Clone(run)
			blank(line.Text)
		default:
			inComment = blankComments(line.Text, inComment)
		}
	}
	return prose
}

func fenceRun(text []byte) []byte {
	if !bytes.HasPrefix(text, []byte("```")) && !bytes.HasPrefix(text, []byte("~~~")) {
		return nil
	}
	return text[:len(text)-len(bytes.TrimLeft(text, string(text[0])))]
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
		opening := bytes.Index(text, []byte("<!--"))
		if opening < 0 {
			return false
		}
		if start, end := nextCodeSpan(text); start >= 0 && start < opening {
			text = text[end:]
		} else {
			text, inComment = text[opening:], true
		}
	}
	return inComment
}

// nextCodeSpan finds two backticks in one line and the text between. It gives -1 for none.
func nextCodeSpan(line []byte) (start, end int) {
	if start = bytes.IndexByte(line, '`'); start >= 0 {
		if length := bytes.IndexByte(line[start+1:], '`'); length >= 0 {
			return start, start + length + 2
		}
	}
	return -1, -1
}

// withoutCodeSpans returns a copy of some lines with their code spans blanked.
func withoutCodeSpans(data []byte) []byte {
	masked := bytes.Clone(data)
	for line := range bytes.Lines(masked) {
		for start, end := nextCodeSpan(line); start >= 0; start, end = nextCodeSpan(line) {
			blank(line[start:end])
			line = line[end:]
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
	rest := []byte(line)
	for start, end := nextCodeSpan(rest); start >= 0; start, end = nextCodeSpan(rest) {
		spans, rest = append(spans, string(rest[start+1:end-1])), rest[end:]
	}
	return spans
}
