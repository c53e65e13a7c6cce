package instructions

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"brainwatch/model/markdown"
)

var (
	exampleWords = regexp.MustCompile(`(?i)\be\.g\.|\b(examples?|such as|like|` +
		`creat(e|es|ed|ing)|generat(e|es|ed)|writ(e|es|ten)|sav(e|es|ed)|output)\b`)
	placeholders = strings.Fields("foo bar baz xxx nnnn yyyy your my example some name new")

	// notFileNames are a host or a mail address without its scheme, a version, a route's parameter, a bundler's alias,
	// and a blank where a URL belongs.
	notFileNames = regexp.MustCompile(`(?i)^(www\.|([\w.+-]+@)?([a-z0-9-]+\.)+(com|org|net|io|dev|ai|edu|gov)(/|$)|` +
		`v?\d+(\.\d+)+$|:|@/|(url|link)[-_.]to[-_.])`)
)

// isExample reports whether a link or an import only shows the form of one, or names what is yet to be made.
func isExample(target string, sentence Sentence) bool {
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(target), endsWord) {
		if slices.Contains(placeholders, word) {
			return true
		}
	}
	return strings.Contains(target, "path/to") || exampleWords.MatchString(sentence.String())
}

// isNoFileName reports whether a link's target has the form of something else than a path.
func isNoFileName(target string) bool { return notFileNames.MatchString(target) }

// isSubscript reports whether a link is rather code that lacks its backticks, as in handlers[name](req.body).
func (b *Body) isSubscript(link markdown.Span) bool {
	if link.Start == 0 || b.data[link.Start] != '[' {
		return false
	}
	last := b.data[link.Start-1] // only ASCII counts: other scripts put no space before a link
	return last < unicode.MaxASCII && (unicode.IsLetter(rune(last)) || unicode.IsDigit(rune(last)))
}

// isPattern reports whether a target is a glob, a template or a piece of code. No file's name has a control character.
func isPattern(target string) bool {
	return strings.ContainsAny(target, `*?<>{}[]$%|()=,"'\…`) || strings.Contains(target, "...") ||
		strings.ContainsFunc(target, unicode.IsControl)
}
