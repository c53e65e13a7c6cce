package contracts

import (
	"bytes"
	"net/url"
	"regexp"
	"strings"

	"brainwatch/model/markdown"
)

// LinkForm is how a link is written.
type LinkForm uint8

// The forms of a link.
const (
	Inline LinkForm = iota
	// Reference is [text][key], and Collapsed [text][]. Their target is that of their definition.
	Reference
	Collapsed
	Definition
	// Undefined is a reference to a key without a definition.
	Undefined
)

// A Link points at a contract from Markdown.
type Link struct {
	Form LinkForm
	Line int
	// Text has its white space folded. For a definition it is the key.
	Text     string
	TextSpan markdown.Span
	// Key is in lower case.
	Key string
	// Path and Anchor are decoded. Path has no ?query, and is empty in a contract's link to its own record.
	// Without an anchor, AnchorSpan is empty at the end of the target.
	Path, Anchor         string
	PathSpan, AnchorSpan markdown.Span
	// HasHash tells "path#" from "path".
	HasHash bool
}

var definition = regexp.MustCompile(`^[\s>]*\[([^\[\]^][^\[\]]*)\]:[ \t]*(<[^>]*>|\S+)`)

// A linkFinder reads the links of one file.
type linkFinder struct {
	// prose has no inert text, and masked no code spans either.
	prose, masked []byte
	// withUndefined keeps the references to keys that have no definition.
	withUndefined bool
	// isOwn says which bare anchors count. It is nil outside a contract.
	isOwn func(anchor string) bool
}

// find returns the links that count: the definitions, then the uses.
func (f linkFinder) find() []Link {
	f.masked = withoutCodeSpans(f.prose)
	var links []Link
	defined := map[string]*Link{} // nil for a key that leads elsewhere
	for line := range markdown.Lines(f.masked) {
		if !bytes.Contains(line.Text, []byte("]:")) {
			continue
		}
		m := definition.FindSubmatchIndex(line.Text)
		if m == nil {
			continue
		}
		link := Link{Form: Definition, Line: line.Number, Text: folded(f.prose[line.Offset+m[2] : line.Offset+m[3]])}
		link.Key = strings.ToLower(link.Text)
		counts := f.readTarget(&link, markdown.Span{Start: line.Offset + m[4], End: line.Offset + m[5]})
		if _, known := defined[link.Key]; !known {
			defined[link.Key] = nil
			if counts {
				defined[link.Key] = &link
			}
		}
		if counts {
			links = append(links, link)
		}
	}
	f.eachUse(defined, func(use Link) {
		switch target, known := defined[use.Key]; {
		case use.Form == Inline:
			links = append(links, use)
		case target != nil:
			use.Path, use.Anchor = target.Path, target.Anchor
			links = append(links, use)
		case !known && f.withUndefined:
			use.Form = Undefined
			links = append(links, use)
		}
	})
	return links
}

func folded(text []byte) string { return strings.Join(strings.Fields(string(text)), " ") }

func (f linkFinder) eachUse(defined map[string]*Link, visit func(Link)) {
	isLink := func(use Link, last int) bool {
		_, known := defined[use.Key]
		return last > 0 && (use.Form == Inline || known)
	}
	line, counted := 1, 0
	for at := 0; ; at++ {
		next := bytes.IndexByte(f.masked[at:], '[')
		if next < 0 {
			return
		}
		at += next
		use, last, counts := f.useAt(at)
		if !counts {
			continue
		}
		if !isLink(use, last) {
			// In [x][text](target), what looks like an undefined key is the text of a link.
			if second, last, _ := f.useAt(use.TextSpan.End + 1); isLink(second, last) {
				continue
			}
		}
		line += bytes.Count(f.masked[counted:at], []byte("\n"))
		counted = at
		use.Line = line
		at = last
		visit(use)
	}
}

// useAt reads the link that starts at a bracket. It ends at last, which is 0 if there is none.
func (f linkFinder) useAt(at int) (use Link, last int, counts bool) {
	prose, masked := f.prose, f.masked
	end := closing(masked, at, '[', ']')
	if end < 0 || end+1 == len(masked) || masked[end+1] != '(' && masked[end+1] != '[' {
		return use, 0, false
	}
	use = Link{Text: folded(prose[at+1 : end]), TextSpan: markdown.Span{Start: at + 1, End: end}}
	last, counts = f.finish(&use, end+1)
	return use, last, counts
}

// finish reads what follows a link's text, and returns where that ends.
func (f linkFinder) finish(l *Link, at int) (end int, counts bool) {
	prose, masked := f.prose, f.masked
	if masked[at] == '(' {
		end = closing(masked, at, '(', ')')
		if end < 0 {
			return 0, false
		}
		target := trimmed(masked, markdown.Span{Start: at + 1, End: end})
		text := masked[target.Start:target.End]
		if length := bytes.IndexByte(text, '>'); length > 0 && text[0] == '<' {
			target.End = target.Start + length + 1
		} else if length := bytes.IndexAny(text, " \t\r\n"); length >= 0 {
			target.End = target.Start + length
		}
		return end, f.readTarget(l, target)
	}
	end = closing(masked, at, '[', ']')
	if end < 0 {
		return 0, false
	}
	l.Form, l.Key = Reference, strings.ToLower(folded(prose[at+1:end]))
	if l.Key == "" {
		l.Form, l.Key = Collapsed, strings.ToLower(l.Text)
	}
	isFootnote := strings.HasPrefix(l.Key, "^")
	return end, l.Key != "" && !isFootnote
}

// closing finds the bracket that closes the one at start, within a paragraph and past one nested pair.
func closing(data []byte, start int, open, shut byte) int {
	const longest = 2000
	depth, blankLine := 0, false
	for at := start; at < min(len(data), start+longest); at++ {
		switch data[at] {
		case '\n':
			if blankLine {
				return -1
			}
			blankLine = true
			continue
		case ' ', '\t', '\r':
			continue
		case open:
			depth++
			if depth > 2 {
				return -1
			}
		case shut:
			depth--
			if depth == 0 {
				return at
			}
		}
		blankLine = false
	}
	return -1
}

// readTarget reads a target, and reports whether it is one that counts.
func (f linkFinder) readTarget(l *Link, target markdown.Span) bool {
	data := f.masked
	if target.End-target.Start >= 2 && data[target.Start] == '<' && data[target.End-1] == '>' {
		target = markdown.Span{Start: target.Start + 1, End: target.End - 1}
	}
	written := string(data[target.Start:target.End])
	path, anchor, hasHash := strings.Cut(written, "#")
	path, _, _ = strings.Cut(path, "?")
	l.Path, l.Anchor, l.HasHash = decoded(path), decoded(anchor), hasHash
	l.PathSpan = markdown.Span{Start: target.Start, End: target.Start + len(path)}
	l.AnchorSpan = markdown.Span{Start: target.End - len(anchor), End: target.End}
	if path == "" {
		return f.isOwn != nil && f.isOwn(l.Anchor)
	}
	return strings.Contains(l.Path, ContractSuffix) && !strings.Contains(written, "://")
}

func decoded(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}
