package decisions

// A record is read in one pass: the frontmatter's keys, and then the body line by line. Only the header, "## Status"
// and "## Links" can hold a value, so the lines of other sections are not even copied.

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

type parser struct {
	record     *Record
	data       []byte
	frontLines []markdown.Line
	titleKey   text
	bodyLinks  func() []markdown.Link

	pastHeader bool
	// section is the one being read, if it is one of the two that count.
	section *Section
	// awaitsStatus is set from "## Status" to its first line of text.
	awaitsStatus bool
	list         targetList
}

// A targetList is the items that follow a relation with nothing after its words.
type targetList struct {
	kind Kind
	// least is the indentation that an item needs, and indent that of the first one, once it has started.
	least, indent int
	started       bool
}

// ParseRecord reads a record, and takes its name at face value. The path may lead out of a log.
func ParseRecord(file model.File) *Record { return parseRecord(file, ParseName(IDOf(file.Path)+".md")) }

func parseRecord(file model.File, name Name) *Record {
	record := &Record{Header: model.Header{Path: file.Path, ID: IDOf(file.Path)}, Name: name}
	if file.Err != nil {
		record.Fault, record.Unread = front.Unreadable(file.Err), true
	} else {
		record.read(file.Data)
	}
	record.Keys = record.keys()
	return record
}

func (r *Record) read(data []byte) {
	if !hasLines(data) {
		r.Fault = front.TextFault(data)
	}
	if r.Fault != nil {
		r.Unread = true
		return
	}
	block := front.Parse(data)
	body := block.BodyStart()
	p := parser{record: r, data: data}
	p.bodyLinks = sync.OnceValue(func() []markdown.Link { return markdown.Links(data, body) })
	p.readFrontmatter(block)
	for line, region := range markdown.Regions(data, body) {
		p.readLine(line, region)
	}
	if r.Title.Line == 0 {
		p.setTitle(p.titleKey)
	}
	r.Links = append(r.Links, linksIn(data, body)...)
}

// hasLines is false for UTF-16, and for lines that end in CR alone. Either would pass for a record without a status.
func hasLines(data []byte) bool {
	holds := func(c byte) bool { return bytes.IndexByte(data, c) >= 0 }
	return !holds(0) && (holds('\n') || !holds('\r'))
}

var heading = regexp.MustCompile(`^ {0,3}(#{1,6})[ \t]+(.*?)(?:[ \t]+#+)?[ \t]*$`)

func (p *parser) readLine(line markdown.Line, region markdown.Region) {
	content := bytes.TrimLeft(line.Text, blanks)
	counts := !p.pastHeader || p.section != nil
	if len(content) == 0 || !counts && content[0] != '#' {
		return
	}
	visible := text{line: line.Number}
	if region != markdown.Fence {
		visible = text{string(line.Text), line.Number, line.Offset}.withoutComments(region == markdown.Comment)
	}
	if match := heading.FindStringSubmatchIndex(visible.string); match != nil {
		p.readHeading(match[3]-match[2], visible.slice(match[4], match[5]))
	} else if counts && strings.TrimSpace(visible.string) != "" {
		p.readText(visible.trimRight(blanks))
	}
	switch {
	case p.section != nil:
		p.section.End = line.Number
	case !p.pastHeader:
		p.record.HeaderEnd = line.Number
	}
}

func (p *parser) readHeading(level int, title text) {
	p.list = targetList{}
	if level > 2 {
		return
	}
	p.section, p.awaitsStatus = nil, false
	if level == 1 {
		if p.record.Title.Line == 0 {
			p.setTitle(title)
		}
		return
	}
	p.pastHeader = true
	switch name := strings.ToLower(strings.Trim(title.string, emphasis+": ")); {
	case name == "status" && p.record.StatusSection.Line == 0:
		p.section, p.awaitsStatus = &p.record.StatusSection, true
	case name == "links" && p.record.LinksSection.Line == 0:
		p.section = &p.record.LinksSection
	case strings.HasPrefix(name, "context"):
		p.record.HasContext = true
	}
	if p.section != nil {
		p.section.Line = title.line
	}
}

func (p *parser) readText(line text) {
	content, isItem := line.cutBullet()
	indent := len(line.string) - len(strings.TrimLeft(line.string, blanks))
	if p.section != nil && isItem && indent < 2 {
		p.section.Bullet = line.string[:content.offset-line.offset]
	}
	if p.awaitsStatus {
		p.awaitsStatus = false
		p.addStatus(InSection, content, "")
	}
	if !p.pastHeader {
		content = p.readLabelled(content, isItem)
	}
	kind, rest, isRelation := cutRelation(content)
	switch {
	case isRelation && rest.string == "":
		p.list = targetList{kind: kind}
		if isItem {
			p.list.least = indent + 1
		}
	case isRelation:
		p.list = targetList{}
		p.addRelation(kind, "", rest)
	case p.list.takes(indent, isItem):
		p.addRelation(p.list.kind, "", content)
	}
}

// takes reports whether a line is the next item of the list, and ends the list at a line that is no part of it.
func (l *targetList) takes(indent int, isItem bool) bool {
	switch {
	case l.kind == "" || l.started && indent > l.indent:
		return false
	case !isItem || indent < l.least:
		*l = targetList{}
		return false
	}
	l.started, l.indent = true, indent
	return true
}

var label = regexp.MustCompile(`^([*_]*)(?i:(status)|date)([*_]*)[ \t]*:`)

// readLabelled takes the status or the date on a line of the header. It returns the status, or else the line.
func (p *parser) readLabelled(content text, isItem bool) text {
	match := label.FindStringSubmatch(content.string)
	if match == nil {
		return content
	}
	value, trail := content.from(len(match[0])), ""
	if opened := match[1]; opened != "" && match[3] == "" {
		closed := value.trimLeft(emphasis)
		if closed.offset == value.offset {
			closed = value.trimRight(emphasis)
			trail = value.string[len(closed.string):]
		}
		value = closed
	}
	value = value.trim(blanks)
	switch {
	case value.string == "":
	case match[2] == "":
		p.addDate(value.trim(emphasis))
	case isItem && match[1] == "":
		p.addStatus(InList, value, trail)
	default:
		p.addStatus(InLine, value, trail)
	}
	return value
}

func (p *parser) addStatus(dialect Dialect, value text, trail string) {
	status := newStatus(dialect, value)
	if value.offset != unplaced {
		start := bytes.LastIndexByte(p.data[:value.offset], '\n') + 1
		status.Lead = strings.TrimPrefix(string(p.data[start:value.offset]), markdown.BOM)
	}
	status.Trail = trail
	p.record.Statuses = append(p.record.Statuses, status)
}

func (p *parser) addDate(value text) {
	p.record.Dates = append(p.record.Dates, Date{Text: value.string, Line: value.line, Span: value.span()})
}

func (p *parser) addRelation(kind Kind, key string, rest text) {
	targets := p.targetsAt(rest)
	if len(targets) == 0 {
		return
	}
	p.record.Relations = append(p.record.Relations, Relation{Kind: kind, Line: rest.line, Key: key, Targets: targets})
	for _, target := range targets {
		if key != "" && target.Link != nil {
			p.record.Links = append(p.record.Links, *target.Link)
		}
	}
}

var titleNumber = regexp.MustCompile(`^(?:([A-Za-z]+)[- ])?(\d{1,4})\s*[.:—-]\s`)

func (p *parser) setTitle(written text) {
	title := &p.record.Title
	*title = Title{Text: written.string, Line: written.line, Span: written.span()}
	match := titleNumber.FindStringSubmatchIndex(written.string)
	if match == nil || written.offset == unplaced {
		return
	}
	if match[2] >= 0 {
		prefix := strings.ToLower(written.string[match[2]:match[3]]) + "-"
		if prefix != "adr-" && prefix != p.record.Series() {
			return
		}
	}
	digits := written.slice(match[4], match[5])
	title.Digits, title.DigitsSpan = digits.string, digits.span()
	title.Before, title.After = written.string[:match[4]], written.string[match[5]:match[1]]
}
