package instructions

import (
	"bytes"
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/util"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A ReferenceKind says how a file is named.
type ReferenceKind string

// The kinds of reference: [text](target), @target, and `target`.
const (
	Link   ReferenceKind = "link"
	Import ReferenceKind = "import"
	Path   ReferenceKind = "path"
)

// A Reference is a place in a body that names a file or a directory.
type Reference struct {
	Kind ReferenceKind
	// Text is the path as written at Span: without @, mdc:, a line number, a query or an anchor.
	Text string
	Span markdown.Span
	Line int
	// Suffix is the ?… or #… that follows a link's Text.
	Suffix string
	// Target is Text with a link's escapes decoded.
	Target string
	// FromRoot is set for a link that starts with / or mdc:.
	FromRoot bool
	// Doubtful is set for what may well be no file's name: a pattern, a person, an npm scope. It is never a finding.
	Doubtful bool
	// Example is set for a link or an import whose sentence, name or form says that its target need not exist.
	Example bool
}

// MentionKey finds the documents with a reference whose last segment is that of a path.
func MentionKey(at string) model.Key { return model.Key{Space: "mention", Name: path.Base(at)} }

// References returns the links, imports and paths, in the order of the text.
// Whether an agent follows this file's imports is for the caller to say.
func (b *Body) References() []Reference {
	var found []Reference
	collect := func(marks []markdown.Mark, read func(written string) (Reference, bool)) {
		for _, mark := range marks {
			reference, ok := read(b.Text(mark.Inner))
			if !ok {
				continue
			}
			start := mark.Inner.Start + reference.Span.Start
			reference.Span = markdown.Span{Start: start, End: start + len(reference.Text)}
			reference.Line = mark.Line
			reference.Doubtful = reference.Doubtful || isPattern(reference.Target)
			if reference.Kind != Path {
				reference.Example = isExample(reference.Target, b.Sentence(mark.Outer))
			}
			if reference.Kind == Link && (isNoFileName(reference.Target) || b.isSubscript(mark.Outer)) {
				reference.Example = true
			}
			found = append(found, reference)
		}
	}
	collect(b.Links, readLink)
	collect(b.imports, readImport)
	collect(b.Code, readPath)
	slices.SortFunc(found, func(a, b Reference) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

var (
	otherHost  = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//|~)`)
	lineSuffix = regexp.MustCompile(`(:L?\d+(-L?\d+)?)+$`)
	partSuffix = regexp.MustCompile(`(::?[\w.-]+)+$`)

	pathExtensions = strings.Fields(".md .ts .tsx .js .py .go .rb .json .yml .yaml .toml .sh .cs")
)

func readLink(written string) (Reference, bool) {
	text, fromRoot := strings.CutPrefix(written, "mdc:")
	link := Reference{Kind: Link, Span: markdown.Span{Start: len(written) - len(text)}}
	if otherHost.MatchString(text) {
		return link, false
	}
	link.Text = trimSuffix(before(text, "#?"), lineSuffix)
	if link.Text == before(text, "#?") {
		link.Suffix = text[len(link.Text):]
	}
	link.Target = string(util.ResolveEntityNames(util.UnescapePunctuations([]byte(link.Text))))
	if decoded, err := url.PathUnescape(link.Target); err == nil {
		link.Target = decoded
	}
	isAbsolute := strings.HasPrefix(link.Target, "/")
	link.FromRoot = fromRoot || isAbsolute
	hasExtension := len(path.Ext(link.Target)) > 1
	return link, hasExtension || !isAbsolute && strings.Contains(link.Target, "/")
}

func readImport(written string) (Reference, bool) {
	text := before(written, "#")
	isFile := strings.HasSuffix(written, ".md") || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../")
	namesLine := trimSuffix(text, lineSuffix) != text // it points a reader there, and is not meant to be loaded
	return Reference{Kind: Import, Text: text, Target: text, Doubtful: !isFile || namesLine}, startsWithout(text, "~/")
}

func readPath(written string) (Reference, bool) {
	if strings.ContainsFunc(written, unicode.IsSpace) || strings.Contains(written, "://") {
		return Reference{}, false
	}
	text := trimSuffix(before(written, "#"), partSuffix)
	extension := path.Ext(text) // alone, it names a type of file
	isPath := strings.Contains(text, "/") || text != extension && slices.Contains(pathExtensions, extension)
	return Reference{Kind: Path, Text: text, Target: text}, isPath && startsWithout(text, "~/@")
}

// findImports finds each @word of prose, less the punctuation after it.
func findImports(prose []byte, from markdown.Start) []markdown.Mark {
	var found []markdown.Mark
	for line := range markdown.LinesFrom(prose, from) {
		for i, c := range line.Text {
			if c != '@' || i > 0 && line.Text[i-1] != ' ' && line.Text[i-1] != '\t' {
				continue
			}
			word := line.Text[i+1:]
			if end := bytes.IndexFunc(word, func(r rune) bool { return r == hidden || unicode.IsSpace(r) }); end >= 0 {
				word = word[:end]
			}
			start := line.Offset + i
			end := start + 1 + len(bytes.TrimRight(word, ".,;:)"))
			outer, inner := markdown.Span{Start: start, End: end}, markdown.Span{Start: start + 1, End: end}
			found = append(found, markdown.Mark{Outer: outer, Inner: inner, Line: line.Number})
		}
	}
	return found
}

// before returns text up to the first of some characters.
func before(text, characters string) string {
	if i := strings.IndexAny(text, characters); i >= 0 {
		return text[:i]
	}
	return text
}

// trimSuffix drops a suffix that begins with a colon.
func trimSuffix(text string, suffix *regexp.Regexp) string {
	if !strings.Contains(text, ":") {
		return text
	}
	return suffix.ReplaceAllString(text, "")
}

func startsWithout(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) < 0
}
