package front

import "strings"

// isJSON reports whether the document is in braces, with its first key in
// double quotes. What is added to it keeps it JSON.
func (e *editor) isJSON() bool {
	members := e.top.Members()
	return e.places[e.top.place].style == styleBrackets &&
		(len(members) == 0 || strings.HasPrefix(e.source[e.places[members[0].place].head:], `"`))
}

func (e *editor) insertingInBrackets(holder Value, i int, entry Value) []splice {
	entries := holder.entries()
	format := formatter{dialect: e.dialect, inBrackets: true, json: e.isJSON()}
	if len(entries) == 0 {
		at := e.places[holder.place].start + 1
		return []splice{{at, at, format.entry(holder.Kind, entry)}}
	}
	neighbour := entries[min(i, len(entries)-1)]
	if holder.Kind == List && entry.Kind == Scalar {
		format = e.formatterFor(neighbour, entry)
	}
	p, text, gap := e.places[neighbour.place], format.entry(holder.Kind, entry), " "
	if e.startsLine(p.head) {
		gap = e.ending + e.source[p.head-e.columnOf(p.head):p.head]
	}
	end, hasComma := e.pastComma(p.end)
	lineEnd := e.lineEnd(end)
	switch {
	case i < len(entries):
		return []splice{{p.head, p.head, text + "," + gap}}
	case !e.startsLine(p.head) || !endsLine(e.source[end:lineEnd]):
		return []splice{{p.end, p.end, "," + gap + text}}
	case hasComma:
		return []splice{{lineEnd, lineEnd, gap + text + ","}}
	}
	return []splice{{p.end, p.end, ","}, {lineEnd, lineEnd, gap + text}}
}

func (e *editor) removingInBrackets(holder Value, i int) []splice {
	whole, entries := e.places[holder.place], holder.entries()
	p := e.places[entries[i].place]
	if len(entries) == 1 && !strings.Contains(e.source[whole.start:p.head]+e.source[p.end:whole.end], "#") {
		return []splice{{whole.start + 1, whole.end - 1, ""}}
	}
	end, hasComma := e.pastComma(p.end)
	cut := splice{p.head, end, ""}
	switch {
	case e.startsLine(p.head) && endsLine(e.source[end:e.lineEnd(end)]):
		cut = e.removingLines(p.head, end)
	case i+1 < len(entries) && e.places[entries[i+1].place].head < e.lineEnd(end):
		cut.end = e.places[entries[i+1].place].head
	case !e.startsLine(p.head):
		cut.start = len(strings.TrimRight(e.source[:p.head], " \t"))
	}
	if hasComma || i == 0 {
		return []splice{cut}
	}
	// The comma before the last entry goes with it.
	before, found := e.pastComma(e.places[entries[i-1].place].end)
	if !found || before > cut.start {
		return []splice{cut}
	}
	return []splice{{before - 1, before, ""}, cut}
}

// pastComma returns the offset after the comma that follows an entry, if any does.
func (e *editor) pastComma(end int) (int, bool) {
	s := scanner{source: e.source, at: end}
	s.skipSpace()
	if s.peek() == ',' {
		return s.at + 1, true
	}
	return end, false
}
