package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Link is an inline or a reference link. An image is not a link, nor is a footnote.
type Link struct {
	Text   string // as written, with white space folded
	Target string // without <>, title or backslash escapes; not percent-decoded
	Line   int    // of the opening bracket
	// TargetSpan is where the target is written, inside any <>. For a reference
	// link that is in its definition.
	TargetSpan Span
	// Item is the innermost list item that holds the link, with all that is
	// nested in it. It is zero outside a list.
	Item LineRange
}

// LineRange is the lines First to Last, inclusive.
type LineRange struct {
	First, Last int
}

// Links returns the links of a body, outside code and HTML comments.
func Links(data []byte, from Start) []Link {
	if bytes.IndexByte(data[from.in(data).Offset:], '[') < 0 {
		return nil
	}
	brackets := bracketRecorder{parser.NewLinkParser(), map[ast.Node]int{}}
	t := parseTree(withFootnotesAsText(data), from,
		util.Prioritized(parser.NewCodeSpanParser(), 1),
		util.Prioritized(brackets, 2),
		util.Prioritized(parser.NewAutoLinkParser(), 3),
		util.Prioritized(parser.NewRawHTMLParser(), 4),
	)
	var links []Link
	items := map[ast.Node]LineRange{}
	t.visit(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.ListItem:
			items[node] = t.itemLines(node)
		case *ast.Link:
			link := t.link(node, brackets.closedAt[node])
			for parent := node.Parent(); parent != nil && link.Item.First == 0; parent = parent.Parent() {
				link.Item = items[parent]
			}
			links = append(links, link)
		}
	})
	return links
}

var footnote = regexp.MustCompile(`\[\^[^\[\]\s]+\]:`)

// withFootnotesAsText takes the colon from each "[^1]:". CommonMark has no
// footnotes, and would read a short one as the definition of a link.
func withFootnotesAsText(data []byte) []byte {
	if !bytes.Contains(data, []byte("[^")) {
		return data
	}
	return footnote.ReplaceAllFunc(data, func(label []byte) []byte {
		return bytes.Replace(label, []byte("]:"), []byte("] "), 1)
	})
}

func (t tree) link(node *ast.Link, closedAt int) Link {
	// goldmark gives no position for a target, but cuts it from the body.
	start := cap(t.body) - cap(node.Destination)
	inBody := len(node.Destination) > 0 && 0 <= start && start <= len(t.body)
	if !inBody || !bytes.HasPrefix(t.body[start:], node.Destination) {
		start = closedAt + max(bytes.Index(t.body[closedAt:], node.Destination), 0)
	}
	return Link{
		Text:       foldSpace(string(t.body[min(node.Pos()+1, closedAt):closedAt])),
		Target:     string(util.UnescapePunctuations(node.Destination)),
		Line:       t.line(node.Pos()),
		TargetSpan: t.span(start, start+len(node.Destination)),
	}
}

// itemLines returns the lines of a list item: up to whatever follows it, less
// the blank lines between.
func (t tree) itemLines(item ast.Node) LineRange {
	start, end := max(item.Pos(), 0), len(t.body)
	for node := item; node != nil; node = node.Parent() {
		if next := node.NextSibling(); next != nil && next.Pos() > start {
			end = bytes.LastIndexByte(t.body[:min(next.Pos(), end)], '\n')
			break
		}
	}
	end = len(bytes.TrimRight(t.body[:max(start, end)], " \t\r\n"))
	return LineRange{t.line(start), t.line(max(start, end))}
}

func foldSpace(text string) string {
	if strings.IndexFunc(text, func(r rune) bool { return r < ' ' }) < 0 && !strings.Contains(text, "  ") {
		return strings.Trim(text, " ")
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' }), " ")
}

// bracketRecorder is goldmark's link parser, and notes where each link's text ends.
type bracketRecorder struct {
	parser.InlineParser
	closedAt map[ast.Node]int
}

func (b bracketRecorder) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	_, at := reader.Position()
	node := b.InlineParser.Parse(parent, reader, context)
	if _, ok := node.(*ast.Link); ok {
		b.closedAt[node] = at.Start
	}
	return node
}

func (b bracketRecorder) CloseBlock(parent ast.Node, reader text.Reader, context parser.Context) {
	if closer, ok := b.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, context)
	}
}
