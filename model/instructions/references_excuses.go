package instructions

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	exampleWords = regexp.MustCompile(`(?i)\be\.g\.|\b(examples?|such as|like|` +
		`creat(e|es|ed|ing)|generat(e|es|ed)|writ(e|es|ten)|sav(e|es|ed)|output)\b`)
	placeholders = strings.Fields("foo bar baz xxx nnnn yyyy your my example some name new")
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

// isPattern reports whether a target is a glob, a template or a piece of code. No file's name has a control character.
func isPattern(target string) bool {
	return strings.ContainsAny(target, `*?<>{}[]$%|()=,"'\…`) || strings.Contains(target, "...") ||
		strings.ContainsFunc(target, unicode.IsControl)
}
