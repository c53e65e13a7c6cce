package fields

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model/front"
)

// Slug makes a name of at most limit characters from a title, cut between words where it can be.
func Slug(title string, limit int) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFC.String(title)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	slug := []rune(strings.Join(words, "-"))
	if len(slug) <= limit {
		return string(slug)
	}
	if cut := strings.LastIndexByte(string(slug[:limit+1]), '-'); cut > 0 {
		return string(slug)[:cut]
	}
	return string(slug[:limit])
}

// reservedName is a README, which no source takes for an artifact, or a device of Windows.
var reservedName = regexp.MustCompile(`(?i)^(readme|con|prn|aux|nul|(com|lpt)[0-9¹²³])$`)

// Unreserved adds a suffix to a name that a new file or directory cannot have: one of those given, README or a device.
func Unreserved(name, suffix string, reserved ...string) string {
	stem, _, _ := strings.Cut(name, ".") // Windows ignores what follows
	if reservedName.MatchString(stem) || slices.Contains(reserved, strings.ToLower(name)) {
		return stem + "-" + suffix + name[len(stem):]
	}
	return name
}

// A Head is the frontmatter of a new file.
type Head struct {
	// Aligned pads the keys so that the values stand in one column.
	Aligned bool
	pairs   []front.Pair
}

// Text adds a key with a text, quoted if it must be.
func (h *Head) Text(key, text string) *Head { return h.Raw(key, front.Quote(text)) }

// Date adds a key with a day or a time, without the quotes that Text would add.
func (h *Head) Date(key, text string) *Head {
	if front.IsDate(text) {
		return h.Raw(key, text)
	}
	return h.Text(key, text)
}

// List adds a key with a list.
func (h *Head) List(key string, texts ...string) *Head {
	return h.Raw(key, front.Markdown.QuoteList(texts))
}

// Raw adds a key with YAML as it is.
func (h *Head) Raw(key, yaml string) *Head {
	h.pairs = append(h.pairs, front.Pair{Key: key, Text: yaml})
	return h
}

// File returns the frontmatter, the title as H1, and the body.
func (h *Head) File(title, body string) []byte {
	width := 0
	for _, pair := range h.pairs {
		if h.Aligned {
			width = max(width, len(pair.Key)+1)
		}
	}
	text := []byte("---\n")
	for _, pair := range h.pairs {
		text = fmt.Appendf(text, "%-*s %s\n", width, pair.Key+":", pair.Text)
	}
	text = fmt.Appendf(text, "---\n\n%s\n", H1(title))
	if body != "" {
		text = fmt.Appendf(text, "\n%s\n", strings.TrimRight(body, "\n"))
	}
	return text
}

// H1 writes a title as a heading that reads back the same, even if it ends in " #".
func H1(title string) string {
	if strings.HasSuffix(title, "#") && strings.HasSuffix(" "+strings.TrimRight(title, "#"), " ") {
		return "# " + title + " #"
	}
	return "# " + title
}
