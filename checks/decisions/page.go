package decisions

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/decisions"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A page is the bytes of a record with what they say. An edit returns another, so no place in it is ever stale.
type page struct {
	data []byte
	*decisions.Record
}

func readPage(path string, data []byte) page {
	return page{data, decisions.ParseRecord(model.File{Path: path, Data: data})}
}

func (p page) replace(span markdown.Span, text string) page {
	return readPage(p.Path, markdown.Replace(p.data, span, text))
}

func (p page) insert(after int, lines ...string) page {
	return readPage(p.Path, markdown.InsertLines(p.data, after, lines...))
}

// insertBlock adds lines with a blank one between them and each neighbour.
func (p page) insertBlock(after int, lines ...string) page {
	if !isBlank(p.line(after)) {
		lines = slices.Insert(slices.Clone(lines), 0, "")
	}
	if !isBlank(p.line(after + 1)) {
		lines = slices.Concat(lines, []string{""})
	}
	return p.insert(after, lines...)
}

// edit changes the frontmatter.
func (p page) edit(step fields.Step) (page, error) {
	data, err := step(front.Markdown, p.data)
	if err != nil {
		return p, checks.Refuse("its frontmatter cannot be edited: %v", err)
	}
	return readPage(p.Path, data), nil
}

// key spells a key of the frontmatter as the record does.
func (p page) key(name string) string {
	if i := slices.IndexFunc(p.FrontKeys, func(key string) bool { return strings.EqualFold(key, name) }); i >= 0 {
		return p.FrontKeys[i]
	}
	return name
}

// line is empty for a number that the file does not have.
func (p page) line(number int) string {
	for line := range markdown.Lines(p.data) {
		if line.Number == number {
			return string(line.Text)
		}
	}
	return ""
}

func (p page) lastLine() int {
	return bytes.Count(bytes.TrimSuffix(p.data, []byte("\n")), []byte("\n")) + 1
}

// frontEnd is the line that closes the frontmatter, or 0.
func (p page) frontEnd() int { return max(0, front.Parse(p.data).BodyLine-1) }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

// startsAnew matches a line that does not go on with the one before: a blank, a block of another kind, or a label.
var startsAnew = regexp.MustCompile("^(\\s*$|[-*+]\\s|\\d+[.)]\\s|[#>|]|<!--|```|~~~|---|___|\\*\\*\\*|" +
	`[*_]*\pL[\pL\pN /()-]{0,30}[*_]*\s?:([*_\s]|$))`)

// wrapEnd is the last line of the text that starts on a line.
func (p page) wrapEnd(line int) int {
	for !startsAnew.MatchString(p.line(line + 1)) {
		line++
	}
	return line
}

// A label is how a line of the header is written: "- **Status:** " before its value, and any emphasis after it.
type label struct{ lead, trail string }

var statusLabel = regexp.MustCompile(`(?i)status`)

// line writes another name and its value in the same manner.
func (l label) line(name, value string) string {
	rename := func(written string) string { return inCaseOf(written, name) }
	return statusLabel.ReplaceAllStringFunc(l.lead, rename) + value + l.trail
}

// addToHeader puts a line first in the header's own labelled lines, or by itself below the title.
func (p page) addToHeader(line string) page {
	after := max(p.frontEnd(), p.Title.Line)
	if after > p.HeaderEnd {
		after = p.frontEnd()
	}
	marker := line[:min(2, len(line))]
	if isBlank(p.line(after+1)) && strings.ContainsAny(marker, "-*+_") && strings.HasPrefix(p.line(after+2), marker) {
		return p.insert(after+1, line)
	}
	return p.insertBlock(after, line)
}

// fillLabel gives a value to the header's line with a name, and returns false if there is none.
func (p page) fillLabel(name, value string) (page, bool) {
	lead := `(?:[-*+]\s+)?[*_]*` + regexp.QuoteMeta(name) + `[*_]*\s?:(?:[*_]+(?:\s|$))?`
	labelled := regexp.MustCompile(`(?i)^(` + lead + `).*?(\s*(?:<!--.*)?)$`)
	for line, region := range markdown.Regions(p.data, front.Parse(p.data).BodyStart()) {
		match := labelled.FindSubmatch(line.Text)
		if match != nil && !region.Inert() && line.Number <= p.HeaderEnd {
			text := strings.TrimSpace(string(match[1])) + " " + value
			if bytes.HasPrefix(match[2], []byte("<")) {
				text += " "
			}
			end := line.Offset + len(line.Text) - len(match[2])
			return p.replace(markdown.Span{Start: line.Offset, End: end}, text), true
		}
	}
	return p, false
}
