package front

import (
	"strconv"
	"strings"
)

// inline reads a value that is not an indented list or map.
func (s *scanner) inline(p *place, parent int, inMap bool) Value {
	start := s.at
	switch s.peek() {
	case '|', '>':
		if value, ok := s.blockScalar(p, parent); ok {
			p.style = styleBlock
			return value
		}
	case '"', '\'':
		if value, ok := s.quotedLine(parent); ok {
			p.style = styleQuoted
			return value
		}
	case '[', '{':
		if value, ok := s.bracketedLine(parent); ok {
			p.style = styleBrackets
			return value
		}
	}
	s.moveTo(start)
	p.style = stylePlain
	return s.plain(parent, inMap)
}

// plain reads text without quotes, and the deeper lines that continue it.
func (s *scanner) plain(parent int, inMap bool) Value {
	var text strings.Builder
	for {
		line := s.restOfLine()
		part := strings.TrimRight(line[:s.commentStart(line)], " \t\r")
		text.WriteString(part)
		s.moveTo(s.at + len(part))
		end, endLine := s.at, s.line
		s.skipSpace()
		_, _, isKey := cutPlainKey(s.restOfLine())
		misplaced := isKey && (inMap || !s.lenient) || parent < 0 && s.atKey(false) || s.atDocumentMark()
		if s.done() || s.column() <= parent || misplaced || strings.Contains(s.source[end:s.at], "#") {
			if parent < 0 && !s.done() && misplaced {
				s.moveTo(strings.LastIndexByte(s.source[:end], '\n') + 1)
				s.notAKey()
			}
			s.moveTo(end)
			return plainValue(text.String())
		}
		text.WriteString(folding(s.line - endLine))
	}
}

// folding returns what some line breaks in a folded text stand for.
func folding(breaks int) string {
	if breaks <= 1 {
		return " "
	}
	return strings.Repeat("\n", breaks-1)
}

// commentStart returns where a plain value's comment starts, or its length.
// To the lenient dialects a # between quotes inside the value is text.
func (s *scanner) commentStart(line string) int {
	for i := 0; i < len(line); i++ {
		c := line[i]
		if c == '#' && i > 0 && isBlank(line[i-1]) {
			return i
		}
		if s.lenient && (c == '"' || c == '\'') && (i == 0 || !isWordByte(line[i-1])) {
			i += strings.IndexByte(line[i+1:], c) + 1
		}
	}
	return len(line)
}

// quotedLine reads quoted text that ends a line. It declines text that only
// starts with a quotation.
func (s *scanner) quotedLine(parent int) (Value, bool) {
	line := s.restOfLine()
	end := closingQuote(line)
	if end < 0 || !endsLine(line[end+1:]) {
		// A quote or a backslash inside may have been meant as text.
		if last := lastQuote(line); last > 0 && (end > 0 || line[last-1] == '\\' && s.quoteEnd(parent) < 0) {
			s.moveTo(s.at + last + 1)
			return Value{Kind: Scalar, Text: line[1:last]}, true
		}
	}
	value := s.quoted(parent)
	return value, s.fault != nil || endsLine(s.restOfLine())
}

// lastQuote returns the index of a quote like the first that ends the line, or 0.
func lastQuote(line string) int {
	for i := 1; i < len(line); i++ {
		if line[i] == line[0] && endsLine(line[i+1:]) {
			return i
		}
	}
	return 0
}

func (s *scanner) quoted(parent int) Value {
	end := s.quoteEnd(parent)
	if end < 0 {
		quote := string(s.peek())
		s.fail(s.line, "the quote ("+quote+") that opens this value is never closed", "Add the closing "+quote+".")
		return Value{}
	}
	text := s.unquote(s.source[s.at:end])
	s.moveTo(end)
	return Value{Kind: Scalar, Text: text}
}

// quoteEnd returns the offset after the closing quote, or -1 if the next key
// comes first.
func (s *scanner) quoteEnd(parent int) int {
	end := closingQuote(s.source[s.at:])
	if end < 0 {
		return -1
	}
	_, below, _ := strings.Cut(s.source[s.at:s.at+end+1], "\n")
	for line := range strings.Lines(below) {
		if startsSibling(line, parent) {
			return -1
		}
	}
	return s.at + end + 1
}

// startsSibling reports whether a line is a key or entry no deeper than parent.
func startsSibling(line string, parent int) bool {
	text := trimSpaces(line)
	_, _, isKey := cutPlainKey(text)
	return len(line)-len(text) <= parent && (isKey || startsWithToken(text, "-"))
}

// closingQuote returns the index of the quote that closes text[0], or -1.
func closingQuote(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i
		}
	}
	return -1
}

func (s *scanner) unquote(written string) string {
	text := written[1 : len(written)-1]
	if strings.Contains(text, "\n") {
		text = foldLines(text)
	}
	if written[0] == '\'' {
		return strings.ReplaceAll(text, "''", "'")
	}
	// Only \", \\ and \uXXXX are escapes, and only where no backslash is raw.
	for i := 0; s.lenient && i < len(text); i++ {
		if text[i] == '\\' {
			i++
			if i == len(text) || strings.IndexByte(`"\u`, text[i]) < 0 {
				return text
			}
		}
	}
	if decoded, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return decoded
	}
	return text
}

func foldLines(text string) string {
	lines := strings.Split(text, "\n")
	var out strings.Builder
	out.WriteString(strings.TrimRight(lines[0], " \t\r"))
	breaks := 0
	for i, line := range lines[1:] {
		breaks++
		line = strings.TrimLeft(line, " \t\r")
		if i < len(lines)-2 {
			line = strings.TrimRight(line, " \t\r")
			if line == "" {
				continue
			}
		}
		out.WriteString(folding(breaks) + line)
		breaks = 0
	}
	return out.String()
}

// blockScalar reads the text below | or >. It declines a line that only starts so.
func (s *scanner) blockScalar(p *place, parent int) (Value, bool) {
	line := s.restOfLine()
	rest := strings.TrimLeft(line[1:], "+-123456789")
	header := line[:len(line)-len(rest)]
	if len(header) > 3 || !endsLine(rest) {
		return Value{}, false
	}
	p.comment = rest
	indent := -1
	if i := strings.IndexAny(header, "123456789"); i >= 0 {
		indent = max(parent, 0) + int(header[i]-'0')
	}
	text, breaks := s.blockLines(parent, indent, header[0] == '>')
	switch {
	case strings.Contains(header, "+"):
		text += strings.Repeat("\n", breaks)
		s.skipBlankLines()
	case !strings.Contains(header, "-") && text != "" && breaks > 0:
		text += "\n"
	}
	return Value{Kind: Scalar, Text: text}, true
}

// blockLines reads the lines of a block scalar, and counts the breaks after them.
func (s *scanner) blockLines(parent, indent int, folded bool) (text string, breaks int) {
	var out strings.Builder
	end := s.lineEnd(s.at)
	_, below, _ := strings.Cut(s.source[end:], "\n")
	at, foldable := len(s.source)-len(below), false
	for whole := range strings.Lines(below) {
		line := strings.TrimSuffix(strings.TrimSuffix(whole, "\n"), "\r")
		column := len(line) - len(trimSpaces(line))
		if column < len(line) || indent >= 0 && column > indent {
			if column <= parent || column < indent {
				break
			}
			if indent < 0 {
				indent = column
			}
			flush := !isBlank(line[indent])
			if foldable && flush {
				out.WriteString(folding(breaks))
			} else {
				out.WriteString(strings.Repeat("\n", breaks))
			}
			out.WriteString(line[indent:])
			end, breaks, foldable = at+len(line), 0, folded && flush
		}
		breaks += strings.Count(whole, "\n")
		at += len(whole)
	}
	s.moveTo(end)
	return out.String(), breaks
}

// skipBlankLines moves from the end of a line to that of the blank lines below.
func (s *scanner) skipBlankLines() {
	rest := s.source[s.at:]
	blank := rest[:len(rest)-len(strings.TrimLeft(rest, " \r\n"))]
	if i := strings.LastIndexByte(blank, '\n'); i >= 0 {
		s.moveTo(s.at + len(strings.TrimSuffix(blank[:i], "\r")))
	}
}
