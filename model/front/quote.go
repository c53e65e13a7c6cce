package front

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Quote returns text as it must be written after "key: " or "- ": as it is
// where every YAML tool reads it back unchanged, and else in quotes. So a
// text that looks like a number, a boolean or a date gets them.
func Quote(text string) string { return Markdown.Quote(text) }

// Quote is the function Quote for one dialect. Both use a backslash only for a
// character that cannot be written on one line.
func (d Dialect) Quote(text string) string {
	return formatter{dialect: d}.text(text)
}

// QuoteList returns texts as a list in brackets.
func (d Dialect) QuoteList(texts []string) string {
	return formatter{dialect: d}.inline(listOf(texts))
}

// formatter writes values for one place in a file.
type formatter struct {
	dialect    Dialect
	inBrackets bool
	json       bool
	quote      byte // the quote that the text there has, or 0
	typed      bool // the text there is a bare number or boolean, so another may be
	dated      bool // the text there is a bare day, so another may be
}

func (f formatter) inline(value Value) string {
	switch value.Kind {
	case Null:
		return "null"
	case Scalar:
		if value.bare && f.quote == 0 && !f.json {
			return value.Text
		}
		return f.text(value.Text)
	}
	f.inBrackets = true
	var parts []string
	for _, entry := range value.entries() {
		parts = append(parts, f.entry(value.Kind, entry))
	}
	if value.Kind == Map {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// entry writes an entry of a list, or a member of a map, on one line.
func (f formatter) entry(of Kind, entry Value) string {
	if of == Map {
		return f.text(entry.Key) + ": " + f.inline(entry)
	}
	return f.inline(entry)
}

func (f formatter) text(text string) string {
	switch {
	case strings.ContainsFunc(text, needsEscape):
		return f.escaped(text)
	case f.typed && isJSONLiteral(text), f.dated && isLaidOut(text, time.DateOnly):
		return text
	case f.json:
		return f.escaped(text)
	case f.quote == 0 && f.mayBePlain(text):
		return text
	case f.quote == '\'' && (!f.dialect.lenient() || !strings.Contains(text, "'")),
		strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return `"` + text + `"`
}

func (f formatter) mayBePlain(text string) bool {
	if text == "" || text != strings.TrimSpace(text) || isIndicator(text[0]) || strings.HasPrefix(text, "...") ||
		strings.HasSuffix(text, ":") || strings.Contains(text, ": ") || strings.Contains(text, " #") {
		return false
	}
	if f.inBrackets && strings.ContainsAny(text, ",[]{}#?'\"") {
		return false
	}
	// An open quote would make a lenient reader take a comment for text.
	if s := (scanner{lenient: f.dialect.lenient()}); s.commentStart(text+` #'"`) != len(text)+1 {
		return false
	}
	if f.dialect.lenient() && IsDate(text) {
		return true // tools that read line by line write their times so, and give nothing a type
	}
	return plainValue(text).Kind == Scalar && !otherType().MatchString(text)
}

func (f formatter) escaped(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch short := strings.IndexRune("\n\r\t", r); {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case short >= 0 && !f.dialect.lenient():
			out.WriteString(`\` + "nrt"[short:short+1])
		case needsEscape(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

// The patterns are compiled at first use, since most runs write nothing.
var (
	jsonLiteral = pattern(`true|false|(0|-?[1-9]\d*)(\.\d+)?`)
	// decimalLiteral also has the leading zeros that YAML allows.
	decimalLiteral = pattern(`true|false|-?\d+(\.\d+)?`)
	// otherType is what YAML 1.1 or 1.2 reads as a boolean, number, date or merge key.
	otherType = pattern(`(?i)y|n|yes|no|on|off|true|false|null|=|<<|[-+]?(\.inf|\.nan|0[xob][\da-f_]+|` +
		`(\d[\d_]*(:[0-5]?\d)*(\.[\d_]*)?|\.[\d_]+)(e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?([t ]+\d\d?:\d\d?:\d.*)?`)
)

func pattern(whole string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + whole + `)$`) })
}

func isJSONLiteral(text string) bool { return jsonLiteral().MatchString(text) }

// IsDate reports whether a text is a day or a time that every YAML tool reads as one.
func IsDate(text string) bool {
	return isLaidOut(text, time.DateOnly) || isLaidOut(text, "2006-01-02T15:04:05Z")
}

func isLaidOut(text, layout string) bool {
	when, err := time.Parse(layout, text)
	return err == nil && when.Year() > 0 && when.Format(layout) == text
}
