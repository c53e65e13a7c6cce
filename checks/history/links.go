package history

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A DeadLink is a link, an image or a definition that leads to nothing, with all its repeats on one line.
type DeadLink struct {
	// File holds the link, and Path is where it leads. Both are from the root.
	File, Path string
	Line       int
	// Target is as written, less any #… or ?….
	Target string

	places []checks.Reference
}

// DeadLinks reads a Markdown file and returns its dead links, in order. It asks git for no history. A link starts at
// the file's directory, or after a slash at the workspace, and x.html is alive if x.md is. It leaves alone a link to
// a contract, one that is OutOfReach, and a site's route: a slash first, and no extension.
func DeadLinks(view checks.View, file string) []DeadLink {
	data, _ := view.Read(file) // the source reports a file that cannot be read
	places := checks.MarkdownLinks(view.Site().Workspace, view.Abs(file), data)
	inHTML := func(place checks.Reference) bool { return isAttribute(data, place.Span) }
	return DeadAmong(view, file, slices.DeleteFunc(places, inHTML))
}

// DeadAmong is DeadLinks for a source that has the file's links already, each made with Reference.ByURL.
func DeadAmong(view checks.View, file string, places []checks.Reference) []DeadLink {
	var dead []DeadLink
	for _, place := range places {
		link := DeadLink{File: file, Path: model.Relative(view.Dir(), place.Target.Path), Line: place.Line}
		link.Target = place.Text[:strings.IndexAny(place.Text+"#", "#?")]
		if !link.isDead(view) {
			continue
		}
		at := slices.IndexFunc(dead, func(other DeadLink) bool {
			return other.Line == link.Line && other.Path == link.Path
		})
		if at < 0 {
			at, dead = len(dead), append(dead, link)
		}
		dead[at].places = append(dead[at].places, place)
	}
	return dead
}

// isAttribute tells the href or src of an HTML tag from a Markdown destination, which no quote precedes.
func isAttribute(data []byte, span markdown.Span) bool {
	return span.Start > 0 && (data[span.Start-1] == '"' || data[span.Start-1] == '\'')
}

func (l DeadLink) isDead(view checks.View) bool {
	isRoute := strings.HasPrefix(l.Target, "/") && path.Ext(l.Path) == ""
	if l.Target == "" || isRoute || strings.HasSuffix(l.Path, model.ContractSuffix) || view.Exists(l.Path) {
		return false
	}
	if page, ok := l.page(); ok && view.Exists(page) {
		return false
	}
	return !OutOfReach(view, l.Path)
}

// page is the Markdown file from which a site would make the .html that the link names.
func (l DeadLink) page() (string, bool) {
	stem, ok := strings.CutSuffix(l.Path, ".html")
	return stem + ".md", ok
}

// Remedy offers the fix to where git moved the target, if it did. It is for Report.Remedy.
func (l DeadLink) Remedy(view checks.View) checks.Remedy {
	moved := MovedTo(view, l.Path)
	if page, ok := l.page(); ok && moved == "" {
		moved = MovedTo(view, page)
	}
	if moved == "" {
		return checks.Remedy{}
	}
	return checks.Remedy{Fix: l.FixTo(view, moved)}
}

// FixTo points the link at a path from the root. It keeps the link's base, its #… or ?…, and .html for .md.
func (l DeadLink) FixTo(view checks.View, to string) *checks.Fix {
	if stem, isPage := strings.CutSuffix(to, ".md"); isPage && strings.HasSuffix(l.Path, ".html") {
		to = stem + ".html"
	}
	move := checks.Relocation{Moves: []model.Move{{From: view.Abs(l.Path), To: view.Abs(to)}}}
	var fixes []*checks.Fix
	var splices []*checks.Splice
	for _, place := range l.places {
		text, _ := place.Respell(move) // a URL can spell any path
		fix := checks.ReplaceFix(fmt.Sprintf("change the link %q to %q", place.Text, text), l.File, place.Span, text)
		fixes, splices = append(fixes, fix), append(splices, fix.Splice)
	}
	if len(fixes) == 1 {
		return fixes[0]
	}
	return &checks.Fix{Title: fixes[0].Title, Apply: func(draft *checks.Draft) error {
		_, err := draft.Splice(l.File, splices)
		return err
	}}
}
