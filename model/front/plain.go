package front

import (
	"strings"
	"unicode/utf8"
)

// readPlain reads the YAML that nearly every file has: one-line values, lists
// in brackets, and nesting by indentation. It gives up on everything else,
// and on all errors. Where it answers, the library would answer the same.
func readPlain(source string, line int) (Value, bool) {
	if !isPlainText(source) {
		return Value{}, false
	}
	filledBrackets := strings.Count(source, "[") - strings.Count(source, "[]")
	size := strings.Count(source, "\n") + strings.Count(source, "- ") + filledBrackets
	r := plainReader{rest: source, line: line - 1, store: make([]Value, 0, min(size, 256))}
	r.advance()
	if r.indent < 0 {
		return Value{Kind: Null}, true
	}
	top, ok := r.mapping(0)
	return top, ok && r.indent < 0
}

// isPlainText reports whether no character needs the library's judgement.
func isPlainText(source string) bool {
	for i := 0; i < len(source); i++ {
		c := source[i]
		switch {
		case c-' ' <= '~'-' ', c == '\n':
		case c == '\r' && strings.HasPrefix(source[i+1:], "\n"):
		default:
			r, size := utf8.DecodeRuneInString(source[i:])
			if needsEscape(r) {
				return false
			}
			i += size - 1
		}
	}
	return true
}

// needsEscape reports whether YAML refuses a character, or may take it for
// white space or a line break.
func needsEscape(r rune) bool {
	return r < ' ' || 0x7F <= r && r < 0xA0 || r == 0x2028 || r == 0x2029 || r == 0xFEFF || r == 0xFFFE || r == 0xFFFF
}

type plainReader struct {
	rest   string  // the lines after the current one
	text   string  // the current line, less its indentation
	indent int     // of the current line; -1 at the end
	line   int     // of the current line
	store  []Value // holds the entries of every list and map, while there is room
}

// advance moves to the next line that is neither blank nor a comment.
func (r *plainReader) advance() {
	for r.rest != "" {
		text := r.rest
		r.rest = ""
		if i := strings.IndexByte(text, '\n'); i >= 0 {
			text, r.rest = strings.TrimSuffix(text[:i], "\r"), text[i+1:]
		}
		r.line++
		r.text = trimSpaces(text)
		if r.text != "" && r.text[0] != '#' {
			r.indent = len(text) - len(r.text)
			return
		}
	}
	r.text, r.indent = "", -1
}

func (r *plainReader) collection(kind Kind, entries []Value) Value {
	if len(entries) > cap(r.store)-len(r.store) {
		r.store = make([]Value, 0, len(entries))
	}
	start := len(r.store)
	r.store = append(r.store, entries...)
	return Value{Kind: kind}.with(r.store[start:len(r.store):len(r.store)])
}

func (r *plainReader) mapping(depth int) (Value, bool) {
	const deepest = 8
	members := make([]Value, 0, 16)
	for indent := r.indent; r.indent == indent; {
		key, rest, ok := cutPlainKey(r.text)
		if !ok || depth > deepest {
			return Value{}, false
		}
		line := r.line
		r.advance()
		member := Value{Kind: Null}
		rest = trimSpaces(rest)
		switch {
		case rest != "" && rest[0] != '#':
			member, ok = r.inline(rest, line)
		case r.indent >= indent && strings.HasPrefix(r.text, "- "):
			member, ok = r.sequence(depth + 1)
		case r.indent > indent:
			member, ok = r.mapping(depth + 1)
		}
		if !ok || r.indent > indent {
			return Value{}, false
		}
		member.Key, member.Line = key, line
		members = append(members, member)
	}
	return r.collection(Map, members), true
}

func (r *plainReader) sequence(depth int) (Value, bool) {
	entries := make([]Value, 0, 4)
	for indent := r.indent; r.indent == indent && strings.HasPrefix(r.text, "- "); {
		var entry Value
		line, rest := r.line, trimSpaces(r.text[1:])
		_, _, ok := cutPlainKey(rest)
		if ok {
			r.text, r.indent = rest, indent+len(r.text)-len(rest)
			entry, ok = r.mapping(depth + 1)
		} else {
			r.advance()
			entry, ok = r.inline(rest, line)
		}
		if !ok || r.indent > indent {
			return Value{}, false
		}
		entry.Line = line
		entries = append(entries, entry)
	}
	return r.collection(List, entries), true
}

// inline reads a value that takes the rest of a line, but for a comment.
func (r *plainReader) inline(text string, line int) (Value, bool) {
	if text == "" {
		return Value{}, false
	}
	switch text[0] {
	case '"', '\'':
		value, rest, ok := cutPlainQuoted(text)
		return value, ok && endsLine(rest)
	case '[':
		return r.brackets(trimSpaces(text[1:]), line)
	}
	if i := strings.Index(text, " #"); i >= 0 {
		text = text[:i]
	}
	text = strings.TrimRight(text, " ")
	ok := !isIndicator(text[0]) && text[len(text)-1] != ':' && !strings.Contains(text, ": ")
	return plainValue(text), ok
}

// brackets reads a one-line list of scalars, from after its [.
func (r *plainReader) brackets(text string, line int) (Value, bool) {
	entries := make([]Value, 0, 4)
	for text != "" && text[0] != ']' {
		entry, rest, ok := cutPlainEntry(text)
		rest = trimSpaces(rest)
		if !ok || rest == "" || rest[0] != ',' && rest[0] != ']' {
			return Value{}, false
		}
		entry.Line = line
		entries = append(entries, entry)
		text = trimSpaces(strings.TrimPrefix(rest, ","))
	}
	return r.collection(List, entries), text != "" && endsLine(text[1:])
}

func cutPlainEntry(text string) (entry Value, rest string, ok bool) {
	if text[0] == '"' || text[0] == '\'' {
		return cutPlainQuoted(text)
	}
	end := strings.IndexAny(text, ",[]{}#?")
	if end < 0 || isIndicator(text[0]) {
		return Value{}, "", false
	}
	word := strings.TrimRight(text[:end], " ")
	return plainValue(word), text[end:], !strings.HasSuffix(word, ":") && !strings.Contains(word, ": ")
}

func cutPlainQuoted(text string) (value Value, rest string, ok bool) {
	inner, rest, closed := strings.Cut(text[1:], text[:1])
	return Value{Kind: Scalar, Text: inner}, rest, closed && !strings.Contains(inner, `\`)
}

// cutPlainKey cuts one word and a colon from the start of text.
func cutPlainKey(text string) (key, rest string, ok bool) {
	const longest = 128
	n := 0
	for n < len(text) && (isWordByte(text[n]) || n > 0 && (text[n] == '-' || text[n] == '.')) {
		n++
	}
	if n == 0 || n > longest || n == len(text) || text[n] != ':' {
		return "", "", false
	}
	rest = text[n+1:]
	return text[:n], rest, rest == "" || isBlank(rest[0])
}

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || c == '_' || c-'0' < 10
}

// isIndicator reports whether c can mean something to YAML at the start of a value.
func isIndicator(c byte) bool {
	return !isWordByte(c) && strings.IndexByte("-?:,[]{}#&*!|>'\"%@`", c) >= 0
}

func isBlank(c byte) bool {
	return c == ' ' || c == '\t' || c == '\r' || c == '\n'
}

// endsLine reports whether the rest of a line is blank or a comment.
func endsLine(rest string) bool {
	trimmed := strings.TrimLeft(rest, " \t\r")
	return trimmed == "" || trimmed[0] == '#' && len(trimmed) < len(rest)
}

func trimSpaces(text string) string {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	return text
}
