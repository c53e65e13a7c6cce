package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// A Destination is a place where a body spells out a URL or a path.
type Destination struct {
	// Span is inside any <> or quotes.
	Span Span
	Line int
}

var htmlAttribute = regexp.MustCompile(`(?i)(?:^|\s)(?:href|src)\s*=\s*(?:"([^"]+)"|'([^']+)')`)

// mayLeadAnywhere searches bytes, since a regular expression over a whole body costs half as much as to parse it.
func mayLeadAnywhere(body []byte) bool {
	if bytes.Contains(body, []byte("](")) || bytes.Contains(body, []byte("]:")) {
		return true
	}
	for before := range bytes.SplitSeq(body, []byte("=")) {
		before = bytes.TrimSpace(before)
		name := bytes.ToLower(before[max(len(before)-len("href"), 0):])
		if bytes.HasSuffix(name, []byte("href")) || bytes.HasSuffix(name, []byte("src")) {
			return true
		}
	}
	return false
}

// Destinations returns, in order, those of a body's links, images, link definitions and
// HTML tags, outside code and comments. A definition counts once, however often it is used.
func Destinations(data []byte, from Start) []Destination {
	if !mayLeadAnywhere(data[from.in(data).Offset:]) {
		return nil
	}
	t := parseTree(withFootnotesAsText(data), from,
		util.Prioritized(parser.NewCodeSpanParser(), 1),
		util.Prioritized(parser.NewLinkParser(), 2),
		util.Prioritized(parser.NewAutoLinkParser(), 3),
		util.Prioritized(parser.NewRawHTMLParser(), 4),
	)
	var found []Destination
	t.visit(func(node ast.Node) {
		for _, written := range t.destinationsIn(node) {
			// goldmark gives no position for a destination, but cuts it from the body.
			start := cap(t.body) - cap(written)
			if len(written) > 0 && start >= 0 && start < len(t.body) && &t.body[start] == &written[0] {
				found = append(found, Destination{t.span(start, start+len(written)), t.line(start)})
			}
		}
	})
	slices.SortFunc(found, func(a, b Destination) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return slices.Compact(found)
}

func (t tree) destinationsIn(node ast.Node) [][]byte {
	switch node := node.(type) {
	case *ast.Link:
		return [][]byte{node.Destination}
	case *ast.Image:
		return [][]byte{node.Destination}
	case *ast.LinkReferenceDefinition:
		return [][]byte{node.Destination}
	case *ast.RawHTML:
		return t.attributesIn(node)
	}
	return nil
}

func (t tree) attributesIn(tag *ast.RawHTML) [][]byte {
	start, end := tag.Segments.At(0).Start, tag.Segments.At(tag.Segments.Len()-1).Stop
	if bytes.HasPrefix(t.body[start:end], []byte("<!")) {
		return nil
	}
	var values [][]byte
	for _, match := range htmlAttribute.FindAllSubmatchIndex(t.body[start:end], -1) {
		from, to := max(match[2], match[4]), max(match[3], match[5])
		values = append(values, t.body[start+from:start+to])
	}
	return values
}
