package decisions

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/util"

	"brainwatch/model/markdown"
)

// A Link is the target of a link, an image or a definition that names a file.
type Link struct {
	// Text is as written at Span. Span is empty where YAML does not spell it out on one line.
	Text string
	Line int
	Span markdown.Span
	// Path is decoded, and has neither fragment nor query.
	Path string
}

var hasScheme = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)

// newLink returns false for a URL, and for a place in the same file.
func newLink(written text) (Link, bool) {
	address := string(util.UnescapePunctuations([]byte(written.string)))
	if end := strings.IndexAny(address, "#?"); end >= 0 {
		address = address[:end]
	}
	if address == "" || hasScheme.MatchString(address) {
		return Link{}, false
	}
	if decoded, err := url.PathUnescape(address); err == nil {
		address = decoded
	}
	return Link{Text: written.string, Line: written.line, Span: written.span(), Path: address}, true
}

// IsPage reports whether the link names a Markdown file, or the page that a site makes of one.
func (l Link) IsPage() bool { return l.IsHTML() || strings.EqualFold(path.Ext(l.Path), ".md") }

// IsHTML reports whether a Markdown file of the same stem would do for the link.
func (l Link) IsHTML() bool { return strings.EqualFold(path.Ext(l.Path), ".html") }

// Stem is the id of the record that the link names, if it names one.
func (l Link) Stem() string { return IDOf(l.Path) }

func linksIn(data []byte, body markdown.Start) []Link {
	var links []Link
	for _, at := range markdown.Destinations(data, body) {
		if before := data[at.Span.Start-1]; before == '"' || before == '\'' {
			continue // an attribute of an HTML tag
		}
		if link, ok := newLink(text{string(data[at.Span.Start:at.Span.End]), at.Line, at.Span.Start}); ok {
			links = append(links, link)
		}
	}
	return links
}
