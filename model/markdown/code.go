package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// CodeLines returns, in order, the numbers of the lines that CommonMark reads as
// blocks of code: indented or fenced, with their fences, in lists and quotations too.
func CodeLines(data []byte, from Start) []int {
	holds := func(sign string) bool { return bytes.Contains(data, []byte(sign)) }
	if !slices.ContainsFunc([]string{"```", "~~~", "    ", "\t"}, holds) {
		return nil
	}
	t := parseTree(data, from)
	var lines []int
	for _, offset := range t.fenced {
		lines = append(lines, t.line(offset))
	}
	t.visit(func(node ast.Node) {
		if block, ok := node.(*ast.CodeBlock); ok {
			for i := range block.Lines().Len() {
				lines = append(lines, t.line(block.Lines().At(i).Start))
			}
		}
	})
	slices.Sort(lines)
	return slices.Compact(lines)
}

// fenceRecorder is goldmark's parser of fenced code, and notes an offset in each
// line that it takes: the tree does not say where, or whether, a fence is closed.
type fenceRecorder struct {
	parser.BlockParser
	offsets *[]int
}

func (f fenceRecorder) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	_, at := reader.Position()
	node, state := f.BlockParser.Open(parent, reader, context)
	if node != nil {
		*f.offsets = append(*f.offsets, at.Start)
	}
	return node, state
}

func (f fenceRecorder) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, at := reader.Position()
	*f.offsets = append(*f.offsets, at.Start)
	return f.BlockParser.Continue(node, reader, context)
}
