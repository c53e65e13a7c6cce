package markdown_test

import (
	"testing"

	"brainwatch/model/markdown"
)

func TestABodyWithOneDestinationOfAnyFormIsParsed(t *testing.T) {
	for _, body := range []string{"[a](x)", "[a]: x", `a=b <a HREF = "x">`, "<img\nsrc='x'>"} {
		found := markdown.Destinations([]byte(body), markdown.Start{})
		if len(found) != 1 || body[found[0].Span.Start:found[0].Span.End] != "x" {
			t.Errorf("%q has the destinations %v, want x", body, found)
		}
	}
}
