package front

import (
	"slices"
	"strings"
	"time"
)

// replacing returns the splices that put a value in place of another.
func (e *editor) replacing(old, value Value) []splice {
	p := e.places[old.place]
	headEnd := e.lineEnd(p.mark)
	below := p.start > headEnd
	if e.goesBelow(old, value) {
		lines := e.indented(value, e.columnOf(p.head)+e.indentStep(value.Kind))
		if below {
			return []splice{{headEnd, e.lineEnd(p.end), lines}}
		}
		return []splice{{p.mark, p.end, p.comment}, {e.lineEnd(p.end), e.lineEnd(p.end), lines}}
	}
	text := e.formatterFor(old, value).inline(value)
	switch {
	case p.style == styleNone:
		return []splice{e.filling(p, text)}
	case p.style == styleIndented && below && old.place != e.top.place:
		// A comment above the value is not part of it.
		aboveValue := len(strings.TrimRight(e.source[:p.start-e.columnOf(p.start)], "\r\n"))
		return []splice{e.filling(p, text), {max(headEnd, aboveValue), e.lineEnd(p.end), ""}}
	case p.start == p.mark && p.mark > p.head && !e.isJSON():
		text = " " + text
	}
	return []splice{{p.start, p.end, text + p.comment}}
}

// filling writes a value after a colon or dash that has none on its line.
func (e *editor) filling(p place, text string) splice {
	if p.inBrackets && p.mark == p.keyEnd {
		return splice{p.mark, p.mark, ": " + text}
	}
	gap := " "
	if p.keyEnd > p.head && e.columnOf(p.head) == e.columnOf(e.places[e.top.place].start) {
		isHereOrBelow := func(v Value) bool { return e.places[v.place].head >= p.head }
		above := slices.DeleteFunc(slices.Clone(e.top.Members()), isHereOrBelow)
		gap = e.padding(above, e.source[p.head:p.mark])
	}
	if rest := e.source[p.mark:e.lineEnd(p.mark)]; trimSpaces(rest) == "" {
		return splice{p.mark, p.mark + len(rest), gap + text}
	}
	return splice{p.mark, p.mark, gap + text}
}

// goesBelow reports whether a value is to be written on lines of its own.
func (e *editor) goesBelow(old, value Value) bool {
	if len(value.entries()) == 0 || e.places[old.place].inBrackets {
		return false
	}
	if value.Kind == Map || slices.ContainsFunc(value.entries(), func(v Value) bool { return v.Kind == Map }) {
		return true
	}
	return old.Kind != List && slices.ContainsFunc(e.top.Members(), func(v Value) bool {
		return v.Kind == List && e.places[v.place].style == styleIndented && v.entries()[0].Kind == Scalar
	})
}

// indentStep returns how far the file indents a list or map below its key.
func (e *editor) indentStep(kind Kind) int {
	for _, member := range e.top.Members() {
		if p := e.places[member.place]; member.Kind == kind && p.style == styleIndented {
			return e.columnOf(p.start) - e.columnOf(p.head)
		}
	}
	return 2
}

// indented writes a list or map at a column, with a line break before each line.
func (e *editor) indented(value Value, column int) string {
	var lines strings.Builder
	for _, entry := range value.entries() {
		lines.WriteString(e.newLine(column) + e.indentedEntry(value.Kind, entry, column, nil))
	}
	return lines.String()
}

// indentedEntry writes an entry in the manner of those above it.
func (e *editor) indentedEntry(of Kind, entry Value, column int, above []Value) string {
	format := formatter{dialect: e.dialect}
	if of == Map {
		key := format.text(entry.Key) + ":"
		if e.goesBelow(Value{}, entry) {
			return key + e.indented(entry, column+e.indentStep(entry.Kind))
		}
		return key + e.padding(above, key) + format.inline(entry)
	}
	if len(entry.Members()) > 0 {
		return "- " + strings.TrimPrefix(e.indented(entry, column+2), e.newLine(column+2))
	}
	if len(above) > 0 {
		format = e.formatterFor(above[len(above)-1], entry)
	}
	return "- " + format.inline(entry)
}

// padding returns the spaces after a key that line its value up with those above.
func (e *editor) padding(above []Value, key string) string {
	narrowest := len(e.source) // of the keys that one space follows
	for _, member := range slices.Backward(above) {
		p := e.places[member.place]
		if p.style == styleNone || p.start > e.lineEnd(p.mark) {
			continue
		}
		width := p.start - p.head
		if p.start-p.mark <= 1 {
			narrowest = min(narrowest, width)
		} else if width <= narrowest {
			return strings.Repeat(" ", max(width-len(key), 1))
		}
	}
	return " "
}

// inserting returns the splices that add an entry at an index of a list or map.
func (e *editor) inserting(holder Value, i int, entry Value) []splice {
	whole, entries := e.places[holder.place], holder.entries()
	if whole.style == styleBrackets {
		return e.insertingInBrackets(holder, i, entry)
	}
	column := e.columnOf(whole.start)
	text := e.indentedEntry(holder.Kind, entry, column, entries[:max(i, 1)])
	if i == 0 {
		return []splice{{whole.start, whole.start, text + e.newLine(column)}}
	}
	at := e.lineEnd(e.places[entries[i-1].place].end)
	if holder.place == e.top.place {
		at = e.pastComments(at)
	}
	return []splice{{at, at, e.newLine(column) + text}}
}

func (e *editor) insertingFirstKey(member Value) splice {
	text, p := e.indentedEntry(Map, member, 0, nil), e.places[e.top.place]
	switch {
	case p.style != styleNone:
		return splice{p.start, p.end, text}
	case e.source == "" || strings.HasSuffix(e.source, "\n"):
		return splice{len(e.source), len(e.source), text + e.ending}
	}
	return splice{len(e.source), len(e.source), e.ending + text}
}

// pastComments returns the end of the last comment line that follows a line's end.
func (e *editor) pastComments(end int) int {
	for at := e.nextLine(end); at < len(e.source); at = e.nextLine(at) {
		if line := strings.TrimSpace(e.source[at:e.lineEnd(at)]); strings.HasPrefix(line, "#") {
			end = e.lineEnd(at)
		} else if line != "" {
			break
		}
	}
	return end
}

// removing returns the splices that remove the entry at an index of a list or map.
func (e *editor) removing(holder Value, i int) []splice {
	entries := holder.entries()
	p := e.places[entries[i].place]
	switch {
	case e.places[holder.place].style == styleBrackets:
		return e.removingInBrackets(holder, i)
	case len(entries) == 1 && holder.place != e.top.place:
		return e.replacing(holder, holder.with(nil))
	case !e.startsLine(p.head) && i+1 < len(entries):
		next := e.nextLine(p.end)
		return []splice{{p.head, len(e.source) - len(trimSpaces(e.source[next:])), ""}}
	}
	return []splice{e.removingLines(p.head, p.end)}
}

// removingLines leaves a file without a last newline so.
func (e *editor) removingLines(from, to int) splice {
	start, end := from-e.columnOf(from), e.nextLine(to)
	if start > 0 && end == e.lineEnd(to) {
		start = len(strings.TrimSuffix(e.source[:start-1], "\r"))
	}
	return splice{start, end, ""}
}

// renaming keeps a value that is lined up with others in its column.
func (e *editor) renaming(p place, name string) splice {
	format := formatter{dialect: e.dialect, inBrackets: p.inBrackets, json: e.isJSON()}
	if c := e.source[p.head]; c == '"' || c == '\'' {
		format.quote = c
	}
	key := format.text(name)
	if gap := e.source[p.mark:p.start]; len(gap) > 1 && trimSpaces(gap) == "" {
		key += e.source[p.keyEnd:p.mark]
		return splice{p.head, p.start, key + strings.Repeat(" ", max(p.start-p.head-len(key), 1))}
	}
	return splice{p.head, p.keyEnd, key}
}

// formatterFor returns a formatter that writes a value in the manner of an old one.
func (e *editor) formatterFor(old, value Value) formatter {
	p := e.places[old.place]
	format := formatter{dialect: e.dialect, inBrackets: p.inBrackets, json: e.isJSON()}
	if p.style == styleQuoted {
		format.quote = e.source[p.start]
	}
	format.typed = value.Kind == Scalar && p.style == stylePlain && isJSONLiteral(old.Text)
	format.dated = value.Kind == Scalar && p.style == stylePlain && isLaidOut(old.Text, time.DateOnly)
	return format
}

func (e *editor) newLine(column int) string { return e.ending + strings.Repeat(" ", column) }
func (e *editor) columnOf(at int) int       { return at - strings.LastIndexByte(e.source[:at], '\n') - 1 }

func (e *editor) startsLine(at int) bool {
	return strings.Trim(e.source[at-e.columnOf(at):at], " \t") == ""
}

func (e *editor) nextLine(at int) int {
	_, below, _ := strings.Cut(e.source[at:], "\n")
	return len(e.source) - len(below)
}
