package checks

import (
	"net/url"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/util"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Reference is one place in a file that names something else.
type Reference struct {
	// Kind is the key that holds it, or a word such as "link" or "annotation".
	Kind string
	// Text is the bytes at Span, or the value at Field.
	Text string
	// File is absolute.
	File string
	Line int
	// It stands at Span, unless that is empty. Then it is the value at Field, in a file of that Dialect.
	Span    markdown.Span
	Field   front.Path
	Dialect front.Dialect
	// Target is zero for a name that nothing has. A path has its target even when nothing is there.
	Target Target
	// Respell returns the text that names the same thing after a relocation, and false if there is no safe one.
	Respell func(relocation Relocation) (string, bool)
}

// A Target is a file, a directory or a part of a file, in any source or in none.
type Target struct {
	// Path is absolute.
	Path   string
	Anchor string
}

// Target is where references to the artifact lead.
func (r Ref) Target() Target { return Target{Path: r.Abs(), Anchor: r.Anchor} }

// InField reports whether the reference is a YAML value, and not a span.
func (r Reference) InField() bool { return r.Span == markdown.Span{} }

// FieldReference places a reference at a value in the frontmatter of file. ByID or ByPath gives it a target.
func (v View) FieldReference(file, kind string, field front.Path, value front.Value) Reference {
	return Reference{
		Kind: kind, Text: value.Text, File: v.Abs(file), Line: value.Line, Field: field, Dialect: front.Markdown,
	}
}

// ByID returns the reference as one whose whole text is the id of target.
func (r Reference) ByID(target Target) Reference {
	r.Target = target
	r.Respell = func(relocation Relocation) (string, bool) {
		if rename, renamed := relocation.RenameOf(target); renamed {
			return rename.ID, true
		}
		return r.Text, true
	}
	return r
}

// ByPath returns the reference as one whose whole text is a path from dir, with or without a leading slash.
func (r Reference) ByPath(dir string) Reference {
	r.Target = Target{Path: plainPath.resolve(dir, r.Text)}
	r.Respell = func(relocation Relocation) (string, bool) {
		return plainPath.respell(r.Text, dir, dir, relocation), true
	}
	return r
}

// ByRelativePath returns the reference as one whose whole text is a path from its own file's directory.
func (r Reference) ByRelativePath() Reference {
	dir := filepath.Dir(r.File)
	r.Target = Target{Path: plainPath.resolve(dir, r.Text)}
	r.Respell = func(relocation Relocation) (string, bool) {
		return plainPath.respell(r.Text, dir, filepath.Dir(relocation.Path(r.File)), relocation), true
	}
	return r
}

// ByURL returns the reference as the destination of a Markdown link. One with a leading slash starts at top.
func (r Reference) ByURL(top string) Reference {
	address, fragment, hasFragment := strings.Cut(r.Text, "#")
	path, _, _ := strings.Cut(address, "?")
	base := func(file string) string {
		if strings.HasPrefix(path, "/") {
			return top
		}
		return filepath.Dir(file)
	}
	target := Target{Path: r.File, Anchor: urlPath.decode(fragment)}
	if path != "" {
		target.Path = urlPath.resolve(base(r.File), path)
	}
	r.Target = target
	r.Respell = func(relocation Relocation) (string, bool) {
		text, anchor := address, fragment
		if path != "" {
			text = urlPath.respell(path, base(r.File), base(relocation.Path(r.File)), relocation) + address[len(path):]
		}
		if rename, renamed := relocation.RenameOf(target); renamed && rename.Anchor != "" {
			anchor = rename.Anchor
		}
		if hasFragment {
			text += "#" + anchor
		}
		return text, true
	}
	return r
}

var elsewhere = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*:|//)`)

// MarkdownLinks lists the links, images and link definitions of a Markdown file that name no other host.
func MarkdownLinks(workspace, file string, data []byte) []Reference {
	var links []Reference
	for _, at := range markdown.Destinations(data, front.Parse(data).BodyStart()) {
		link := Reference{Kind: "link", Text: string(data[at.Span.Start:at.Span.End]), File: file, Line: at.Line}
		link.Span = at.Span
		if !elsewhere.MatchString(link.Text) {
			links = append(links, link.ByURL(workspace))
		}
	}
	return links
}

func decodeURL(written string) string {
	text := string(util.UnescapePunctuations([]byte(written)))
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}
