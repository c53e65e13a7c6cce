package markdown

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// Heading is a heading of a body, marked with # or underlined.
type Heading struct {
	Level int
	Text  string // as written, without closing #s; several lines are joined by a space
	Line  int
	Span  Span // of the text; empty for a heading without any
}

// FirstHeading returns the H1: the first heading of level one.
func FirstHeading(data []byte, from Start) (Heading, bool) {
	for line := range LinesFrom(data, from) {
		if len(line.Text) == 0 {
			continue
		}
		if heading, ok := plainHeading(line); ok && heading.Level == 1 {
			return heading, true
		}
		break
	}
	if !bytes.ContainsAny(data[from.in(data).Offset:], "#=") {
		return Heading{}, false
	}
	for _, heading := range Headings(data, from) {
		if heading.Level == 1 {
			return heading, true
		}
	}
	return Heading{}, false
}

// plainHeading reads a line of the form "## Title" that has nothing to trim.
func plainHeading(line Line) (Heading, bool) {
	const deepest = 6
	rest := bytes.TrimLeft(line.Text, "#")
	level := len(line.Text) - len(rest)
	title, ok := bytes.CutPrefix(rest, []byte(" "))
	if !ok || len(title) == 0 || level == 0 || level > deepest {
		return Heading{}, false
	}
	if last := title[len(title)-1]; title[0] <= ' ' || last <= ' ' || last == '#' {
		return Heading{}, false
	}
	end := line.Offset + len(line.Text)
	return Heading{Level: level, Text: string(title), Line: line.Number, Span: Span{end - len(title), end}}, true
}

// plainHeadings reads a body of plain headings, paragraphs, list items and comments of one line,
// such as templates leave behind. It gives up on anything else.
func plainHeadings(data []byte, from Start) (headings []Heading, ok bool) {
	for line := range LinesFrom(data, from) {
		if heading, ok := plainHeading(line); ok {
			headings = append(headings, heading)
			continue
		}
		if bytes.HasPrefix(line.Text, []byte("<!--")) && bytes.HasSuffix(line.Text, []byte("-->")) {
			continue
		}
		content := bytes.TrimPrefix(line.Text, []byte("- "))
		if len(line.Text) > 0 && (len(content) == 0 || content[0] == '#' || !startsPlainly(content[0])) {
			return nil, false
		}
	}
	return headings, true
}

// Headings returns a body's own headings: those outside code, HTML comments,
// quotations and lists.
func Headings(data []byte, from Start) []Heading {
	if headings, ok := plainHeadings(data, from); ok {
		return headings
	}
	return parsedHeadings(data, from)
}

func parsedHeadings(data []byte, from Start) []Heading {
	t := parseTree(data, from)
	var headings []Heading
	for node := t.root.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok {
			headings = append(headings, t.heading(heading))
		}
	}
	return headings
}

func (t tree) heading(node *ast.Heading) Heading {
	start := max(node.Pos(), 0)
	end := start + len(leadingRun(t.body[start:]))
	var parts []string
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		part := bytes.TrimRight(t.body[segment.Start:segment.Stop], " \t\r\n")
		if i == 0 {
			start = segment.Start
		}
		end = segment.Start + len(part)
		parts = append(parts, string(trimBlanks(part)))
	}
	if len(parts) == 0 {
		start = end
	}
	return Heading{Level: node.Level, Text: strings.Join(parts, " "), Line: t.line(start), Span: t.span(start, end)}
}

// startsPlainly reports whether a line that begins with c opens no list, quotation or code.
func startsPlainly(c byte) bool {
	return c == '[' || c == '#' || c >= utf8.RuneSelf || 'a' <= c|0x20 && c|0x20 <= 'z'
}
