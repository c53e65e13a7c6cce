package brain

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/markdown"
)

// The sections of a node that list files.
const (
	leavesSection   = "Leaves"
	subNodesSection = "Sub-nodes"
)

// A listEntry is a list item on its way from one node to another, with the definitions of the links that it uses.
type listEntry struct {
	lines, definitions []string
	// isBare is set for one that is only the link.
	isBare bool
}

// A nodeSection is one list of a node, with the text that it was read from.
type nodeSection struct {
	*brain.Listing
	node *brain.Document
	data []byte
}

func sectionIn(view checks.View, dir, title string) (nodeSection, bool) {
	node := nodeIn(view, dir)
	if node == nil {
		return nodeSection{}, false
	}
	data, err := view.Read(node.Path)
	return nodeSection{Listing: brain.ParseListing(data, title), node: node, data: data}, err == nil
}

func (s nodeSection) leadsTo(view checks.View, link markdown.Link, file string) bool {
	target, ok := listedTarget(view, s.node, link)
	return ok && (target == file || model.Join(target, nodeFile) == file)
}

func (s nodeSection) lists(view checks.View, file string) bool {
	return slices.ContainsFunc(s.Links, func(link markdown.Link) bool { return s.leadsTo(view, link, file) })
}

// itemOf returns the list item that opens with a link to a file. An item that is
// all that lists another of the node's own files is not that file's alone.
func (s nodeSection) itemOf(view checks.View, file string) (markdown.LineRange, bool) {
	for i, link := range s.Links {
		opens := link.Item.First > 0 && (i == 0 || s.Links[i-1].Line < link.Item.First)
		if opens && s.leadsTo(view, link, file) && !s.aloneListsAnother(view, link.Item, file) {
			return link.Item, true
		}
	}
	return markdown.LineRange{}, false
}

func (s nodeSection) aloneListsAnother(view checks.View, item markdown.LineRange, file string) bool {
	var inside, outside []string
	for _, link := range s.Links {
		switch target, ok := listedTarget(view, s.node, link); {
		case !ok || target == file || path.Dir(target) != s.node.Dir():
		case holds(item, link.Line):
			inside = append(inside, target)
		default:
			outside = append(outside, target)
		}
	}
	return slices.ContainsFunc(inside, func(target string) bool {
		other, ok := checks.Get[*brain.Document](view, target)
		return ok && other.Kind == brain.Leaf && !slices.Contains(outside, target)
	})
}

func holds(lines markdown.LineRange, line int) bool { return lines.First <= line && line <= lines.Last }

// entryFor returns a file's entry in the node of one directory, as it must read in that of another
// after a relocation. It is empty if there is none.
func entryFor(draft *checks.Draft, title, file, from, into string, relocation checks.Relocation) listEntry {
	view := draft.View()
	section, ok := sectionIn(view, from, title)
	if !ok || from == into {
		return listEntry{}
	}
	item, ok := section.itemOf(view, file)
	if !ok {
		return listEntry{}
	}
	oldNode := view.Abs(section.node.Path)
	toNewNode := model.Move{From: oldNode, To: view.Abs(model.Join(into, nodeFile))}
	relocation.Moves = append([]model.Move{toNewNode}, relocation.Moves...)
	var lines []string
	for line := range markdown.Lines(respelt(section.data, draft.References().In(oldNode), relocation)) {
		lines = append(lines, string(line.Text))
	}
	entry := listEntry{lines: dedented(lines[item.First-1 : item.Last])}
	entry.isBare = section.BareItems(section.data)[item.First]
	for _, link := range section.Links {
		definedOn := 1 + bytes.Count(section.data[:link.TargetSpan.Start], []byte("\n"))
		if holds(item, link.Line) && !holds(item, definedOn) {
			entry.definitions = append(entry.definitions, lines[definedOn-1])
		}
	}
	return entry
}

// respelt returns a file's text with the links of its body respelt.
func respelt(data []byte, links []checks.Reference, relocation checks.Relocation) []byte {
	links = slices.DeleteFunc(links, checks.Reference.InField)
	slices.SortFunc(links, func(a, b checks.Reference) int { return cmp.Compare(b.Span.Start, a.Span.Start) })
	for _, link := range links {
		if text, safe := link.Respell(relocation); safe && text != link.Text && link.Span.End <= len(data) {
			data = markdown.Replace(data, link.Span, text)
		}
	}
	return data
}

func dedented(lines []string) []string {
	indent := strings.TrimSuffix(lines[0], strings.TrimLeft(lines[0], " \t"))
	var flush []string
	for _, line := range lines {
		flush = append(flush, strings.TrimPrefix(line, indent))
	}
	return flush
}

// relist lists a file that has moved in the node of its new directory, if there is one, and takes its
// entry out of the old node. Without an entry to carry over, it gets a plain one unless it is listed.
func relist(draft *checks.Draft, title, file, from, into string, entry listEntry) error {
	view := draft.View()
	section, hasNode := sectionIn(view, into, title)
	document, isRead := checks.Get[*brain.Document](view, file)
	if !hasNode || !isRead {
		return nil
	}
	if entry.lines == nil {
		if section.lists(view, file) {
			return nil
		}
		return addEntry(draft, section.node, title, listEntry{lines: []string{plainEntry(section.node, document)}})
	}
	if _, hasItem := section.itemOf(view, file); !hasItem || !entry.isBare {
		if err := addEntry(draft, section.node, title, entry); err != nil {
			return err
		}
	}
	return removeEntry(draft, title, from, file)
}

func removeEntry(draft *checks.Draft, title, dir, file string) error {
	section, _ := sectionIn(draft.View(), dir, title)
	if section.node == nil {
		return nil
	}
	item, ok := section.itemOf(draft.View(), file)
	if !ok {
		return nil
	}
	return draft.Edit(section.node.Path, func(data []byte) ([]byte, error) {
		return markdown.RemoveLines(data, item.First, item.Last), nil
	})
}

// plainEntry links to a file at or below a node's directory, by its title.
func plainEntry(node, listed *brain.Document) string {
	text := markdown.LinkText(cmp.Or(listed.Title(), listed.Name()))
	target := markdown.LinkTarget("./" + strings.TrimPrefix(listed.Path, node.Dir()+"/"))
	return fmt.Sprintf("- [%s](%s)", text, target)
}

// addEntry puts an entry at the end of a node's section, which it adds if there is none.
func addEntry(draft *checks.Draft, node *brain.Document, title string, entry listEntry) error {
	return draft.Edit(node.Path, func(data []byte) ([]byte, error) {
		listing := brain.ParseListing(data, title)
		if last := lastItemLine(listing); last > 0 {
			data = markdown.InsertLines(data, last, entry.lines...)
		} else {
			data = withNewList(data, listing, title, entry.lines)
		}
		if len(entry.definitions) > 0 {
			data = markdown.InsertLines(data, len(data), append([]string{""}, entry.definitions...)...)
		}
		return data, nil
	})
}

// lastItemLine is the line on which a section's list ends, or 0 if the section does not end in one.
func lastItemLine(listing *brain.Listing) int {
	last := 0
	for _, link := range listing.Links {
		if link.Item.Last == 0 {
			last = 0
		} else {
			last = max(last, link.Item.Last)
		}
	}
	return last
}

// withNewList starts a list at the end of a section, and the section if there is none.
func withNewList(data []byte, listing *brain.Listing, title string, item []string) []byte {
	lastText := listing.Line
	for line := range markdown.Lines(data) {
		inSection := line.Number > listing.Line && (listing.End == 0 || line.Number < listing.End)
		if inSection && strings.TrimSpace(string(line.Text)) != "" {
			lastText = line.Number
		}
	}
	lines := append([]string{""}, item...)
	if listing.Line == 0 {
		lines = append([]string{"", "## " + title}, lines...)
	} else if listing.End == lastText+1 {
		lines = append(lines, "")
	}
	return markdown.InsertLines(data, lastText, lines...)
}
