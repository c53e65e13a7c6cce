package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// tree is a body as goldmark reads it, with what is needed to turn its
// positions into places in the file.
type tree struct {
	root   ast.Node
	body   []byte
	from   Start
	breaks []int // offset in body of each LF
	fenced []int // an offset in body for each line of fenced code
}

// parseTree reads the blocks of a body, and within them what inlines asks for.
func parseTree(data []byte, from Start, inlines ...util.PrioritizedValue) tree {
	t := tree{from: from.in(data)}
	t.body = data[t.from.Offset:]
	for i, c := range t.body {
		if c == '\n' {
			t.breaks = append(t.breaks, i)
		}
	}
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		p, ok := block.Value.(parser.BlockParser)
		switch {
		case ok && bytes.Equal(p.Trigger(), []byte("<")):
			blocks[i].Value = commentBlocks{p}
		case ok && bytes.Contains(p.Trigger(), []byte("`")):
			blocks[i].Value = fenceRecorder{p, &t.fenced}
		}
	}
	t.root = parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlines...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	).Parse(text.NewReader(t.body))
	return t
}

// visit calls f for every node, in the order of the text.
func (t tree) visit(f func(ast.Node)) {
	_ = ast.Walk(t.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			f(node)
		}
		return ast.WalkContinue, nil
	})
}

// line returns the file's line number for an offset in the body.
func (t tree) line(offset int) int {
	n, _ := slices.BinarySearch(t.breaks, offset)
	return t.from.Line + n
}

// span returns the file's span for two offsets in the body.
func (t tree) span(start, end int) Span {
	return Span{t.from.Offset + start, t.from.Offset + end}
}

// commentBlocks narrows HTML blocks to comments, so that a heading or a link
// right below <details> or <div> still counts.
type commentBlocks struct {
	parser.BlockParser
}

func (c commentBlocks) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	if !bytes.HasPrefix(trimBlanks(line), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, reader, context)
}
