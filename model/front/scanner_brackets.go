package front

import "strings"

// bracketedLine reads a list or map in brackets that ends a line. It declines
// text that only starts with a bracket, such as "[draft] Title" or "{{date}}".
func (s *scanner) bracketedLine(parent int) (Value, bool) {
	first, recorded, depth := s.restOfLine(), len(s.places), s.depth
	value := s.brackets(parent)
	if s.fault == nil && endsLine(s.restOfLine()) && (!s.lenient || !strings.HasPrefix(first, "{{")) {
		return value, true
	}
	if s.fault != nil && (s.depth > maxDepth || !isBalanced(first)) {
		return value, true
	}
	s.fault, s.places, s.depth = nil, s.places[:recorded], depth
	return Value{}, false
}

func isBalanced(line string) bool {
	return strings.Count(line, "[") == strings.Count(line, "]") && strings.Count(line, "{") == strings.Count(line, "}")
}

func (s *scanner) brackets(parent int) Value {
	kind, opener, closer, line := List, "[", byte(']'), s.line
	if s.peek() == '{' {
		kind, opener, closer = Map, "{", '}'
	}
	s.descend()
	if s.fault != nil {
		return Value{}
	}
	var entries []Value
	s.moveTo(s.at + 1)
	for s.skipSpace(); s.peek() != closer && s.fault == nil; s.skipSpace() {
		if s.leavesBrackets(parent) {
			hint := "Add the closing " + string(closer) + ", or put the value in quotes."
			s.fail(line, "the bracket "+opener+" on this line is never closed", hint)
			break
		}
		entries = append(entries, s.bracketEntry(kind, parent))
		entryLine := s.line
		s.skipSpace()
		if s.peek() == ',' {
			s.moveTo(s.at + 1)
		} else if s.peek() != closer && !s.leavesBrackets(parent) {
			const hint = "Put commas between the entries, and quotes around text that holds punctuation."
			s.fail(entryLine, "a comma or "+string(closer)+" is missing after an entry on this line", hint)
		}
	}
	if s.fault == nil {
		s.moveTo(s.at + 1)
		s.depth--
	}
	return Value{Kind: kind}.with(entries)
}

// leavesBrackets reports whether the text has ended, or the next key begun.
func (s *scanner) leavesBrackets(parent int) bool {
	return s.done() || s.column() <= parent && startsSibling(s.source[s.lineStart:], parent)
}

func (s *scanner) bracketEntry(kind Kind, parent int) Value {
	line := s.line
	p := place{head: s.at, mark: s.at, inBrackets: true}
	value := s.bracketValue(&p, parent, kind == Map)
	value.Line = line
	s.skipSpace()
	if s.peek() != ':' && kind == List {
		s.moveTo(p.end)
		return s.record(value, p)
	}
	key, member := value.Text, Value{Kind: Null}
	if value.Kind == Null {
		key = s.source[p.start:p.end]
	}
	p.keyEnd, p.mark = p.end, p.end
	p.start, p.style = p.end, styleNone
	if s.peek() == ':' {
		p.mark = s.at + 1
		s.moveTo(p.mark)
		s.skipSpace()
		member = s.bracketValue(&p, parent, false)
	}
	s.moveTo(p.end)
	member.Key, member.Line = key, line
	member = s.record(member, p)
	if kind == Map {
		return member
	}
	pair := Value{Kind: Map, Line: line}.with([]Value{member})
	whole := place{head: p.head, mark: p.head, start: p.head, end: p.end, style: styleBrackets, inBrackets: true}
	return s.record(pair, whole)
}

func (s *scanner) bracketValue(p *place, parent int, isKey bool) Value {
	var value Value
	p.start, p.line = s.at, s.line
	switch s.peek() {
	case '[', '{':
		value, p.style = s.brackets(parent), styleBrackets
	case '"', '\'':
		value, p.style = s.quoted(parent), styleQuoted
	default:
		value, p.style = s.bracketText(parent, isKey), stylePlain
	}
	p.end = s.at
	if p.end == p.start {
		p.start, p.end, p.style = p.mark, p.mark, styleNone
	}
	return value
}

// bracketText reads text without quotes, up to a comma, a bracket or a key's colon.
func (s *scanner) bracketText(parent int, isKey bool) Value {
	start, end := s.at, s.at
	for at := start; at < len(s.source); at++ {
		c := s.source[at]
		endsKey := c == ':' && (isKey || !s.lenient) && startsWithToken(s.source[at:], ":")
		if endsKey || strings.IndexByte(",[]{}", c) >= 0 || c == '#' && at > start && isBlank(s.source[at-1]) ||
			c == '\n' && startsSibling(s.source[at+1:], parent) {
			break
		}
		if !isBlank(c) {
			end = at + 1
		}
	}
	s.moveTo(end)
	text := s.source[start:end]
	if strings.Contains(text, "\n") {
		text = foldLines(text)
	}
	return plainValue(text)
}
