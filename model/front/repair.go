package front

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/model/markdown"
)

// QuoteFaulty repairs a file whose only faults are values that need quotes, or
// quotes of the other kind. Every word of a value stays in it, also after a #,
// and wikilinks in a row become a list. For any other fault it returns that
// *Fault, and it also fails for a file that has none.
func (d Dialect) QuoteFaulty(data []byte) ([]byte, error) {
	block := d.Parse(data)
	if block.Fault == nil {
		return nil, errors.New("no value needs quotes")
	}
	at := d.locate(data)
	_, s := layOut(block.YAML, at.line, d.lenient())
	e := &editor{scanner: s, dialect: d, ending: markdown.LineEnding(data)}
	repaired := data
	for _, p := range slices.Backward(slices.Collect(s.refusedValues())) {
		repair := e.quoting(p)
		span := markdown.Span{Start: at.start + repair.start, End: at.start + repair.end}
		repaired = markdown.Replace(repaired, span, repair.text)
	}
	if d.Parse(repaired).Fault != nil {
		return nil, block.Fault
	}
	return repaired, nil
}

// quoting returns the splice that writes a refused value as it was meant.
func (e *editor) quoting(p place) splice {
	format := formatter{dialect: e.dialect, quote: '"'}
	written := e.source[p.start:p.end]
	if p.style == styleQuoted && isEnclosed(written) {
		return splice{p.start, p.end, format.text(foldedText(written[1 : len(written)-1]))}
	}
	if p.inBrackets {
		return splice{p.start, p.end, format.text(foldedText(written))}
	}
	line := e.source[p.start:e.lineEnd(p.end)]
	if entries, length := bracketedEntries(line); length > 0 && !wikiLinksInARow().MatchString(line[:length]) {
		return splice{p.start, p.start + length, "[" + strings.Join(e.quotedEntries(entries), ",") + "]"}
	}
	if wikiLinksInARow().MatchString(written) && endsInComment().MatchString(line[len(written):]) {
		return splice{p.start, p.end, e.linkList(p, written)}
	}
	if comment := alignedComment().FindStringSubmatchIndex(line[len(written):]); comment != nil {
		line = line[:len(written)+comment[2]]
	}
	line = strings.TrimRight(line, " \t")
	return splice{p.start, p.start + len(line), format.text(foldedText(line))}
}

const wikiLink = `["']?\[\[[^\[\]\n]+\]\]["']?`

var (
	wikiLinksInARow = pattern(wikiLink + `([ \t,]*` + wikiLink + `)*,?`)
	endsInComment   = pattern(`[ \t]*|[ \t]+#([ \t].*)?`)
	// alignedComment is set off by two blanks or more. Any other # in a text is one of its words.
	alignedComment = pattern(`.*?([ \t]{2,}#(?:[ \t].*)?)`)
)

// isEnclosed tells "the "best" one" from "this" or "that", whose first and last quotes are part of the text.
func isEnclosed(written string) bool {
	_, after, found := strings.Cut(written[1:len(written)-1], written[:1])
	next, _ := utf8.DecodeRuneInString(after)
	return !found || unicode.IsLetter(next) || unicode.IsDigit(next) || closingQuote(written) == len(written)-1
}

func foldedText(written string) string {
	if strings.Contains(written, "\n") {
		return foldLines(written)
	}
	return written
}

// linkList writes wikilinks as a list, or as further entries of the list that they stand in.
func (e *editor) linkList(p place, written string) string {
	var links []string
	for part := range strings.SplitSeq(written, "]]") {
		if start := strings.Index(part, "[["); start >= 0 {
			links = append(links, e.dialect.Quote(part[start:]+"]]"))
		}
	}
	if isEntry := p.keyEnd == 0; isEntry {
		return strings.Join(links, e.newLine(e.columnOf(p.head))+"- ")
	}
	return "[" + strings.Join(links, ", ") + "]"
}

// bracketedEntries splits a list in brackets that ends its line, taking each # inside for text. The entries keep their
// blanks. The length is that of the list, or 0 if the line is none.
func bracketedEntries(line string) (entries []string, length int) {
	if !strings.HasPrefix(line, "[") || strings.Contains(line, "\n") {
		return nil, 0
	}
	depth, start := 0, 1
	for i := 1; i < len(line); i++ {
		switch c := line[i]; {
		case (c == '"' || c == '\'') && strings.TrimSpace(line[start:i]) == "":
			i += max(closingQuote(line[i:]), 0)
		case c == '[' || c == '{':
			depth++
		case depth > 0 && (c == ']' || c == '}'):
			depth--
		case depth == 0 && c == ',':
			entries, start = append(entries, line[start:i]), i+1
		case c == ']' && endsInComment().MatchString(line[i+1:]):
			return append(entries, line[start:i]), i + 1
		case c == ']':
			return nil, 0
		}
	}
	return nil, 0
}

// quotedEntries quotes those entries that cannot be read as they are.
func (e *editor) quotedEntries(entries []string) []string {
	quoted := slices.Clone(entries)
	for i, entry := range entries {
		text := strings.TrimSpace(entry)
		read, fault := readWithLibrary("key: ["+text+"]", 1)
		if losesTag := strings.Count(read.Inline(), "!") < strings.Count(text, "!"); fault == nil && !losesTag {
			continue
		}
		meant := text
		if len(text) > 1 && strings.ContainsAny(text[:1], `"'`) && text[0] == text[len(text)-1] && isEnclosed(text) {
			meant = text[1 : len(text)-1]
		}
		quoted[i] = strings.Replace(entry, text, formatter{dialect: e.dialect, quote: '"'}.text(meant), 1)
	}
	return quoted
}
