package markdown

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// plainLinks finds the links of a body that has only headings, paragraphs and
// one-line list items, as most listings do. It gives up on anything else.
func plainLinks(data []byte, from Start) ([]Link, bool) {
	body := data[from.in(data).Offset:]
	if bytes.IndexByte(body, '`') >= 0 || bytes.IndexByte(body, '<') >= 0 || bytes.IndexByte(body, '\\') >= 0 {
		return nil, false
	}
	links := make([]Link, 0, bytes.Count(body, []byte("](")))
	afterItem := false
	for line := range LinesFrom(data, from) {
		content, isItem := bytes.CutPrefix(line.Text, []byte("- "))
		continuesItem := afterItem && !isItem
		afterItem = isItem
		if len(line.Text) == 0 {
			continue
		}
		if continuesItem || len(content) == 0 || !startsPlainly(content[0]) {
			return nil, false
		}
		var item LineRange
		if isItem {
			item = LineRange{line.Number, line.Number}
		}
		var ok bool
		if links, ok = appendPlainLinks(links, line, item); !ok {
			return nil, false
		}
	}
	if len(links) == 0 {
		return nil, true
	}
	return links, true
}

// startsPlainly reports whether a line that begins with c opens no list,
// quotation or code.
func startsPlainly(c byte) bool {
	return c == '[' || c == '#' || c >= utf8.RuneSelf || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// appendPlainLinks requires every bracket on a line to be part of [text](target).
func appendPlainLinks(links []Link, line Line, item LineRange) ([]Link, bool) {
	for at := 0; ; {
		rest := line.Text[at:]
		open, middle := bytes.IndexByte(rest, '['), bytes.IndexByte(rest, ']')
		if open < 0 || middle < open {
			return links, open < 0 && middle < 0
		}
		end := middle + bytes.IndexByte(rest[middle:], ')')
		if end < middle+3 || rest[middle+1] != '(' || open > 0 && rest[open-1] == '!' {
			return nil, false
		}
		written := string(rest[open+1 : end])
		label, target := written[:middle-open-1], written[middle-open+1:]
		if strings.Contains(label, "[") || strings.ContainsFunc(target, endsPlainTarget) {
			return nil, false
		}
		at += end + 1
		targetEnd := line.Offset + at - 1
		links = append(links, Link{
			Text:       foldSpace(label),
			Target:     target,
			Line:       line.Number,
			TargetSpan: Span{targetEnd - len(target), targetEnd},
			Item:       item,
		})
	}
}

func endsPlainTarget(r rune) bool {
	return r <= ' ' || r == '('
}
