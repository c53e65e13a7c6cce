package markdown

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Marks are the parts of a body that are not plain prose. Each list is in the order of the text.
type Marks struct {
	// Links are the inline links and images.
	Links []Mark
	// Code is the code spans, but for those in the text of a link.
	Code   []Mark
	Fences []FencedBlock
	// Inert is every code span, comment and line of a code block.
	Inert []Span
}

// A Mark is a link or a code span.
type Mark struct {
	// Outer is all of it. Inner is a link's destination, inside any <>, or the text of a code span.
	Outer, Inner Span
	// Line is where Inner begins.
	Line int
}

// A FencedBlock is the code between two fences.
type FencedBlock struct {
	// Language is the first word after the opening fence.
	Language string
	// Lines lack the indentation and the > of what holds the block.
	Lines []Line
}

// FindMarks reads a body once for its links, code and comments.
func FindMarks(data []byte, from Start) Marks {
	ends := map[ast.Node]int{}
	t := parseTree(data, from,
		util.Prioritized(endRecorder{parser.NewCodeSpanParser(), ends}, 1),
		util.Prioritized(endRecorder{parser.NewLinkParser(), ends}, 2),
		util.Prioritized(parser.NewAutoLinkParser(), 3),
		util.Prioritized(parser.NewRawHTMLParser(), 4),
	)
	var marks Marks
	t.visit(func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Link:
			marks.Links = append(marks.Links, t.inlineLink(node.Pos(), ends[node], node.Destination)...)
		case *ast.Image:
			marks.Links = append(marks.Links, t.inlineLink(node.Pos(), ends[node], node.Destination)...)
		case *ast.CodeSpan:
			marks.Inert = append(marks.Inert, t.span(node.Pos(), ends[node]))
			if node.HasChildren() && !isInLink(node) {
				marks.Code = append(marks.Code, t.codeSpan(node, ends[node]))
			}
		case *ast.RawHTML:
			start, end := node.Segments.At(0).Start, node.Segments.At(node.Segments.Len()-1).Stop
			if bytes.HasPrefix(t.body[start:end], []byte("<!--")) {
				marks.Inert = append(marks.Inert, t.span(start, end))
			}
		case *ast.HTMLBlock:
			marks.Inert = append(marks.Inert, t.comment(node))
		case *ast.CodeBlock:
			for i := range node.Lines().Len() {
				marks.Inert = append(marks.Inert, t.span(node.Lines().At(i).Start, node.Lines().At(i).Stop))
			}
		case *ast.FencedCodeBlock:
			marks.Fences = append(marks.Fences, t.fencedBlock(node))
		}
	})
	for _, offset := range t.fenced {
		marks.Inert = append(marks.Inert, t.span(offset, lineAt(t.body, Start{Offset: offset}).Next))
	}
	slices.SortFunc(marks.Inert, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortFunc(marks.Links, func(a, b Mark) int { return cmp.Compare(a.Inner.Start, b.Inner.Start) })
	return marks
}

// inlineLink returns nothing for a link whose destination is empty, or stands in a definition.
func (t tree) inlineLink(start, end int, destination []byte) []Mark {
	// goldmark gives no position for a destination, but cuts it from the body.
	at := cap(t.body) - cap(destination)
	if len(destination) == 0 || at < start || at >= end {
		return nil
	}
	return []Mark{{Outer: t.span(start, end), Inner: t.span(at, at+len(destination)), Line: t.line(at)}}
}

func (t tree) codeSpan(node *ast.CodeSpan, end int) Mark {
	first, last := node.FirstChild().(*ast.Text).Segment, node.LastChild().(*ast.Text).Segment
	inner := t.span(first.Start, max(first.Start, last.Stop))
	return Mark{Outer: t.span(node.Pos(), end), Inner: inner, Line: t.line(first.Start)}
}

// comment ends at the -->, though CommonMark gives the block the rest of that line too.
func (t tree) comment(block *ast.HTMLBlock) Span {
	start, end := block.Lines().At(0).Start, block.Lines().At(block.Lines().Len()-1).Stop
	if block.HasClosure() {
		end = block.ClosureLine.Stop
	}
	if i := bytes.LastIndex(t.body[start:end], []byte("-->")); i >= 0 {
		end = start + i + len("-->")
	}
	return t.span(start, end)
}

func (t tree) fencedBlock(node *ast.FencedCodeBlock) FencedBlock {
	block := FencedBlock{Language: string(node.Language(t.body))}
	for i := range node.Lines().Len() {
		start := node.Lines().At(i).Start
		line := lineAt(t.body, Start{Offset: start, Line: t.line(start)})
		line.Offset += t.from.Offset
		line.Next += t.from.Offset
		block.Lines = append(block.Lines, line)
	}
	return block
}

func isInLink(node ast.Node) bool {
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindLink || parent.Kind() == ast.KindImage {
			return true
		}
	}
	return false
}

// endRecorder is one of goldmark's inline parsers, and notes where each of its nodes ends.
type endRecorder struct {
	parser.InlineParser
	ends map[ast.Node]int
}

func (e endRecorder) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	node := e.InlineParser.Parse(parent, reader, context)
	if node != nil {
		_, at := reader.Position()
		e.ends[node] = at.Start
	}
	return node
}

func (e endRecorder) CloseBlock(parent ast.Node, reader text.Reader, context parser.Context) {
	if closer, ok := e.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, context)
	}
}
