package brain

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Listing is a section of a node that lists files, such as "## Leaves".
type Listing struct {
	// Line is that of the heading, or 0; End is that of the next heading, or 0.
	Line, End int
	Links     []markdown.Link
}

// ParseListing reads the section of a node that has a title.
func ParseListing(data []byte, title string) *Listing {
	return listing(data, front.Parse(data).BodyStart(), title)
}

func listing(data []byte, body markdown.Start, title string) *Listing {
	var found Listing
	for _, heading := range markdown.Headings(data, body) {
		if found.Line == 0 && heading.Level == 2 && strings.EqualFold(heading.Text, title) {
			found.Line = heading.Line
		} else if found.Line > 0 && heading.Level <= 2 {
			found.End = heading.Line
			break
		}
	}
	if found.Line == 0 {
		return &found
	}
	found.Links = slices.DeleteFunc(markdown.Links(data, body), func(link markdown.Link) bool {
		return link.Line <= found.Line || found.End > 0 && link.Line >= found.End
	})
	return &found
}

// destination is what follows a link's text: a target without a title, a label, or nothing.
var destination = regexp.MustCompile(`^(\( ?(<[^<>]*>|([^ ()]|\([^ ()]*\))*) ?\)|\[[^\[\]]*\])?$`)

// BareItems returns the lines of the list items that are one link and nothing else, given the node's text.
func (l *Listing) BareItems(data []byte) map[int]bool {
	lines, bare := bytes.Split(data, []byte("\n")), map[int]bool{}
	for _, link := range l.Links {
		if link.Item.First != link.Line || link.Item.Last != link.Line || link.Line > len(lines) {
			continue
		}
		item, isItem := markdown.ListItem(string(lines[link.Line-1]))
		rest, opens := strings.CutPrefix(strings.Join(strings.Fields(item), " "), "["+link.Text+"]")
		if isItem && opens && destination.MatchString(rest) && !strings.HasPrefix(rest, "[^") {
			bare[link.Line] = true
		}
	}
	return bare
}
