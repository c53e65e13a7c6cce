package review

import (
	"path"
	"regexp"
	"strings"
)

// A seat that was shown the directives or an answer may repeat them in a claim, and claims are published.
const (
	// quotedWords is how many words in a row make a quote. A shorter line or note is a quote only as a whole.
	quotedWords = 5
	// shortestQuote is in bytes. A note such as "yes" is not what a claim with that word quotes.
	shortestQuote = 12
	withheld      = "[private]"
)

var privateWord = regexp.MustCompile(`[\pL\pN]+`)

// phrases holds runs of words, in lower case and with one space between them.
type phrases map[string]bool

func (w *walk) privateWords() phrases {
	private := phrases{}
	for _, answer := range w.answers.Items {
		private.add(answer.Get("note").Text)
	}
	directives := w.unit.Get("directives")
	if !directives.Exists() {
		return private
	}
	data, _ := readPrivate(w.view, directives.Text) // if it is gone, the decisions' quotes are all that is known of it
	private.add(string(data))
	for line := range strings.Lines(string(data)) {
		private.add(line)
	}
	for _, decided := range w.decisions {
		for _, authority := range decided.Get("authority").Items {
			source := path.Clean(lineSuffix.ReplaceAllString(authority.Get("source").Text, ""))
			if source == path.Clean(directives.Text) || source == directives.Key {
				private.add(authority.Get("quote").Text)
			}
		}
	}
	return private
}

func (p phrases) add(text string) {
	words := privateWord.FindAllString(strings.ToLower(text), -1)
	length := min(quotedWords, len(words))
	for start := 0; start+length <= len(words); start++ {
		phrase := strings.Join(words[start:start+length], " ")
		if len(phrase) >= shortestQuote {
			p[phrase] = true
		}
	}
}

// withhold replaces each stretch of text that repeats some of the phrases.
func (p phrases) withhold(text string) string {
	spans := privateWord.FindAllStringIndex(text, -1)
	words := privateWord.FindAllString(text, -1)
	var out strings.Builder
	copied, hidden := 0, 0 // the bytes that are dealt with, and the words up to the end of the last quote
	for start := range words {
		for end := start + 1; end <= min(start+quotedWords, len(words)); end++ {
			if end <= hidden || !p[strings.ToLower(strings.Join(words[start:end], " "))] {
				continue
			}
			if hidden == 0 || start > hidden {
				out.WriteString(text[copied:spans[start][0]] + withheld)
			}
			copied, hidden = spans[end-1][1], end
		}
	}
	return out.String() + text[copied:]
}
