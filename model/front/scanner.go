package front

import (
	"fmt"
	"strings"
)

// scanner reads YAML by its layout, and takes for text what YAML would refuse.
// It is the reader of the lenient dialects. For the strict ones it finds the
// bytes to edit, and the cause of an error that the library has reported.
type scanner struct {
	source    string
	at        int // the offset reached
	line      int // of that offset
	lineStart int
	depth     int
	lenient   bool
	places    []place // by Value.place; recorded when not nil
	fault     *Fault
}

// place is where a value is written, in offsets of the source.
type place struct {
	head       int // its key or dash; in brackets without a key, start
	keyEnd     int
	mark       int // just after its colon or dash
	start, end int // the value itself; both are mark when nothing is written
	line       int // of start
	style      style
	inBrackets bool
	comment    string // what follows the | or > of a block scalar
}

// style is how a value is written.
type style uint8

const (
	styleNone     style = iota // nothing is written
	stylePlain                 // text without quotes
	styleQuoted                // text in quotes
	styleBlock                 // text below | or >
	styleBrackets              // a list or map in [] or {}
	styleIndented              // a list or map by indentation
)

// layOut scans a source and records where each value is.
func layOut(source string, line int, lenient bool) (Value, *scanner) {
	s := &scanner{source: source, line: line, lenient: lenient, places: []place{{}}}
	return s.document(), s
}

func (s *scanner) document() Value {
	s.skipToContent()
	if !s.lenient && s.peek() == '%' {
		s.moveTo(s.lineEnd(s.at))
		s.skipToContent()
	}
	if s.atDocumentMark() {
		s.moveTo(s.at + len("---"))
		s.skipToContent()
	}
	line := s.line
	top := s.entry(place{head: s.at, mark: s.at}, -1, false)
	top.Line = line
	s.skipToContent()
	line, divided := s.line, false
	for s.atDocumentMark() {
		s.moveTo(s.at + len("---"))
		s.skipToContent()
		divided = true
	}
	switch {
	case s.done():
	case divided:
		s.fault = secondDocument(line)
	default:
		s.misplaced()
	}
	return top
}

// entry reads the value after a colon or a dash, which is at column parent.
func (s *scanner) entry(p place, parent int, inMap bool) Value {
	s.moveTo(p.mark)
	line, lineStart := s.line, s.lineStart
	s.skipToContent()
	s.skipProperties(parent)
	below := s.line > line
	inside := !below || s.column() > parent || inMap && s.column() == parent && s.atDash()
	if s.done() || !inside || s.atDocumentMark() {
		s.at, s.line, s.lineStart = p.mark, line, lineStart
		p.start, p.end = p.mark, p.mark
		return s.record(Value{Kind: Null}, p)
	}
	p.start, p.line = s.at, s.line
	mayNest, inList := below || !inMap, !inMap && parent >= 0
	var value Value
	switch {
	case mayNest && s.atDash():
		value, p.style = s.sequence(&p), styleIndented
	case mayNest && s.atKey(inList):
		value, p.style = s.mapping(&p), styleIndented
		if s.lenient && inList && !strings.Contains(s.source[p.start:p.end], "\n") {
			value.Text = s.source[p.start:p.end]
		}
	default:
		value = s.inline(&p, parent, inMap)
		p.end = s.at
	}
	return s.record(value, p)
}

func (s *scanner) mapping(whole *place) Value {
	var members []Value
	s.descend()
	for column := s.column(); s.continues(column); s.skipToContent() {
		key, keyEnd, mark, ok := s.key()
		if !ok || s.atDash() {
			s.notAKey()
			break
		}
		line := s.line
		member := s.entry(place{head: s.at, keyEnd: keyEnd, mark: mark}, column, true)
		member.Key, member.Line = key, line
		members = append(members, member)
		whole.end = s.at
	}
	s.ascend(whole)
	return Value{Kind: Map}.with(members)
}

func (s *scanner) sequence(whole *place) Value {
	var entries []Value
	s.descend()
	for column := s.column(); s.continues(column) && s.atDash(); s.skipToContent() {
		line := s.line
		entry := s.entry(place{head: s.at, mark: s.at + 1}, column, false)
		entry.Line = line
		entries = append(entries, entry)
		whole.end = s.at
	}
	s.ascend(whole)
	return Value{Kind: List}.with(entries)
}

// continues reports whether a list or map at a column has another line.
func (s *scanner) continues(column int) bool {
	if !s.done() && s.column() > column {
		s.misplaced()
	}
	return !s.done() && s.column() == column && !s.atDocumentMark()
}

func (s *scanner) descend() {
	s.depth++
	if s.depth > maxDepth && s.fault == nil {
		s.fault = tooDeep(s.line)
	}
}

// ascend goes back to the end of the list or map that was just read.
func (s *scanner) ascend(whole *place) {
	s.depth--
	whole.end = max(whole.end, whole.start)
	s.moveTo(whole.end)
}

// key reads "key:" without moving.
func (s *scanner) key() (key string, keyEnd, mark int, ok bool) {
	text := s.restOfLine()
	from := 0
	if c := s.peek(); c == '"' || c == '\'' {
		from = closingQuote(text) + 1
		if from == 0 {
			return "", 0, 0, false
		}
	} else if c == '[' || c == '{' || c == '|' || c == '>' {
		return "", 0, 0, false
	}
	for i := from; i < len(text); i++ {
		switch {
		case text[i] == ':' && (i+1 == len(text) || isBlank(text[i+1])):
			written := strings.TrimRight(text[:i], " \t")
			key = written
			if from > 0 {
				key = s.unquote(written)
			}
			return key, s.at + len(written), s.at + i + 1, written != ""
		case from > 0 && !isBlank(text[i]), text[i] == '#' && (i == 0 || isBlank(text[i-1])):
			return "", 0, 0, false
		}
	}
	return "", 0, 0, false
}

func (s *scanner) atKey(inList bool) bool {
	_, _, _, ok := s.key()
	if c := s.peek(); ok && s.lenient && inList && c != '"' && c != '\'' {
		_, _, ok = cutPlainKey(s.restOfLine())
	}
	return ok
}

func (s *scanner) atDash() bool {
	return startsWithToken(s.source[s.at:], "-")
}

func (s *scanner) atDocumentMark() bool {
	rest := s.source[s.at:]
	return s.column() == 0 && (startsWithToken(rest, "---") || startsWithToken(rest, "..."))
}

func startsWithToken(text, token string) bool {
	rest, ok := strings.CutPrefix(text, token)
	return ok && (rest == "" || isBlank(rest[0]))
}

// skipProperties passes over an anchor or a tag, which only strict YAML has.
func (s *scanner) skipProperties(parent int) {
	for !s.lenient && s.column() > 0 && (s.peek() == '&' || s.peek() == '!') {
		word, _, _ := strings.Cut(s.restOfLine(), " ")
		if len(word) < 2 || !isWordByte(word[len(word)-1]) || hasStrayTag(word) && !s.tagsLinesBelow(word, parent) {
			return
		}
		s.moveTo(s.at + len(word))
		s.skipToContent()
	}
}

// tagsLinesBelow reports whether a tag heads a list, a map or a block scalar, and so is no word of a text.
func (s *scanner) tagsLinesBelow(tag string, parent int) bool {
	ahead := scanner{source: s.source, at: s.at + len(tag), line: s.line, lineStart: s.lineStart}
	ahead.skipSpace()
	if ahead.line == s.line {
		return ahead.peek() == '|' || ahead.peek() == '>'
	}
	return !ahead.done() && (ahead.column() > parent || ahead.column() == parent && ahead.atDash())
}

// skipToContent passes over white space and comments, and refuses a line that
// is indented with a tab.
func (s *scanner) skipToContent() {
	from := s.at
	s.skipSpace()
	if !s.done() && s.lineStart >= from && strings.Contains(s.source[s.lineStart:s.at], "\t") {
		s.fail(s.line, "this line is indented with a tab, which YAML does not allow", "Indent it with spaces.")
	}
}

func (s *scanner) skipSpace() {
	at := s.at
	for at < len(s.source) && (isBlank(s.source[at]) || s.source[at] == '#') {
		if s.source[at] == '#' {
			at = s.lineEnd(at)
		} else {
			at++
		}
	}
	s.moveTo(at)
}

func (s *scanner) moveTo(at int) {
	breaks := strings.Count(s.source[min(at, s.at):max(at, s.at)], "\n")
	if breaks > 0 {
		s.lineStart = strings.LastIndexByte(s.source[:at], '\n') + 1
	}
	if at < s.at {
		breaks = -breaks
	}
	s.at, s.line = at, s.line+breaks
}

func (s *scanner) done() bool         { return s.fault != nil || s.at >= len(s.source) }
func (s *scanner) column() int        { return s.at - s.lineStart }
func (s *scanner) restOfLine() string { return s.source[s.at:s.lineEnd(s.at)] }

func (s *scanner) peek() byte {
	if s.at >= len(s.source) {
		return 0
	}
	return s.source[s.at]
}

// lineEnd returns the offset of the CRLF or LF that ends the line at an offset.
func (s *scanner) lineEnd(at int) int {
	text, _, _ := strings.Cut(s.source[at:], "\n")
	return at + len(strings.TrimSuffix(text, "\r"))
}

func (s *scanner) record(value Value, p place) Value {
	if s.places != nil {
		value.place = int32(len(s.places))
		s.places = append(s.places, p)
	}
	return value
}

func (s *scanner) fail(line int, message, hint string) {
	if s.fault == nil {
		s.fault = &Fault{line, message, hint}
	}
}

func (s *scanner) misplaced() {
	s.fail(s.line, "the indentation of "+excerpt(s.restOfLine())+" does not fit the lines above it", hintIndent)
}

func (s *scanner) notAKey() {
	if s.atDash() {
		const hint = "Put it below a key that has no other value, in line with the other entries."
		s.fail(s.line, "the list entry "+excerpt(s.restOfLine())+" belongs to no key", hint)
	}
	s.fail(s.line, excerpt(s.restOfLine())+" is not a YAML key and value", hintKeyValue)
}

// excerpt quotes the start of a user's text for a message.
func excerpt(text string) string {
	const longest = 40
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", text)
}
