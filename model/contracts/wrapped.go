package contracts

import (
	"regexp"
	"strings"

	"brainwatch/model/lazy"
	"brainwatch/model/markdown"
)

// A wrap is a line break, with the sign that goes on with a comment. A gap is white space or a wrap.
const (
	wrap = `[ \t]*\r?\n[ \t]*(?://[/!]?|#+|\*|--|;+)?[ \t]*`
	gap  = `(?:` + wrap + `|[ \t]+)`
)

var (
	// pathFollows matches the start of a path that a second one must not be put before.
	pathFollows = regexp.MustCompile(`^` + gap + `?[(\[]|^[^\n]*\n?[^\n]*\.invariants\b`)
	wordGoesOn  = lazy.Regexp(`^[-'’]?[\pL\pN_]`)
	textFollows = lazy.Regexp(`^[ \t]*\r?\n[ \t]*(?://[/!]?|#+|\*|--|;+)[ \t]*[\pL\pN]`)
)

// Wrapped finds a whole annotation that starts at the near miss and is broken over lines.
func (m NearMiss) Wrapped(name, contract string) (markdown.Span, bool) {
	path := strings.ReplaceAll(regexp.QuoteMeta(contract), "/", `/(?:`+wrap+`)?`)
	return m.match(wordsPattern(name) + gap + `?\(` + gap + `?` + path + gap + `?\)`)
}

// Unfinished finds the marker with a name, or with its first words, where nothing
// that follows could be the rest of another annotation or of a sentence.
func (m NearMiss) Unfinished(name string) (markdown.Span, bool) {
	span, found := m.match(wordsPattern(name))
	stopsShort := !found
	if stopsShort {
		span, found = m.match(wordsPattern(m.Text))
	}
	if !found || m.InData {
		return span, false
	}
	rest := m.onward[span.End-span.Start:]
	continues := wordGoesOn().MatchString(rest) || stopsShort && textFollows().MatchString(rest)
	return span, !continues && !pathFollows.MatchString(rest)
}

func wordsPattern(text string) string {
	return strings.Join(strings.Fields(regexp.QuoteMeta(text)), gap)
}

// match finds the marker followed by a pattern.
func (m NearMiss) match(pattern string) (markdown.Span, bool) {
	compiled, err := regexp.Compile(`^(?i:` + marker + `)` + gap + `?` + pattern)
	if err != nil { // the text is not UTF-8
		return markdown.Span{}, false
	}
	written := compiled.FindString(m.onward)
	return markdown.Span{Start: m.Span.Start, End: m.Span.Start + len(written)}, written != ""
}
