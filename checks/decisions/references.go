package decisions

import (
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

// references lists what checks.MarkdownLinks does not know: links in the
// frontmatter, links to a record's published page, and the ids and numbers in relations.
func references(view checks.View, document model.Document) []checks.Reference {
	switch document := document.(type) {
	case *decisions.Index:
		return linkReferences(view, document.Path, document.Links)
	case *decisions.Record:
		return append(linkReferences(view, document.Path, document.Links), relationReferences(view, document)...)
	}
	return nil
}

func linkReferences(view checks.View, file string, links []decisions.Link) []checks.Reference {
	var found []checks.Reference
	for _, link := range links {
		if link.Span == (markdown.Span{}) {
			continue
		}
		reference := checks.Reference{Kind: "link", Text: link.Text, File: view.Abs(file), Line: link.Line}
		reference.Span = link.Span
		reference = reference.ByURL(view.Site().Workspace)
		if page := reference.Target.Path; link.IsHTML() && !view.Stat(page).Exists() {
			reference = bySource(reference)
		}
		found = append(found, reference)
	}
	return found
}

// bySource makes a link to a published page follow the Markdown file that the page is made of.
func bySource(link checks.Reference) checks.Reference {
	page, respell := link.Target.Path, link.Respell
	source := sourceOf(page)
	link.Target.Path = source
	link.Respell = func(relocation checks.Relocation) (string, bool) {
		if moved := relocation.Path(source); moved != source {
			to := strings.TrimSuffix(moved, filepath.Ext(moved)) + filepath.Ext(page)
			relocation.Moves = append(slices.Clip(relocation.Moves), model.Move{From: page, To: to})
		}
		return respell(relocation)
	}
	return link
}

func relationReferences(view checks.View, record *decisions.Record) []checks.Reference {
	var found []checks.Reference
	for _, t := range tiesOf(view, record) {
		if t.to != nil && t.target.Link == nil && t.target.Span != (markdown.Span{}) {
			found = append(found, nameReference(view.Abs(record.Path), t, view.Abs(t.to.Path)))
		}
	}
	return found
}

// nameReference is a target that gives the id or the number of the record in a file.
func nameReference(from string, t tie, to string) checks.Reference {
	target := t.target
	reference := checks.Reference{Kind: string(t.kind), Text: target.Text, File: from, Line: t.line, Span: target.Span}
	reference.Target = checks.Target{Path: to}
	reference.Respell = func(relocation checks.Relocation) (string, bool) {
		was, is := filepath.Base(to), filepath.Base(relocation.Path(to))
		if target.ID != decisions.IDOf(was) {
			return target.Text, sameNumber(decisions.ParseName(was), decisions.ParseName(is))
		}
		id := decisions.IDOf(is)
		return id + strings.TrimPrefix(target.Text, target.ID), is == was || oneWord().MatchString(id)
	}
	return reference
}

func sameNumber(a, b decisions.Name) bool {
	return a.Numbered == b.Numbered && a.Number == b.Number && a.Series() == b.Series()
}

// distantReferences are those to a record that no one log can list: links to
// its published page from other files, and its id in the relations of other logs.
func distantReferences(draft *checks.Draft, all logs, record entry) []checks.Reference {
	var found []checks.Reference
	if page := record.log.Abs(record.ID + ".html"); !record.log.Stat(page).Exists() {
		for _, link := range draft.References().Into(page) {
			found = append(found, bySource(link))
		}
	}
	if len(all.withID(record.ID)) > 1 {
		return found
	}
	for _, log := range all[1:] {
		for _, other := range checks.Find[*decisions.Record](log, decisions.CitingID(record.ID)) {
			for _, relation := range other.Relations {
				for _, target := range relation.Targets {
					if target.ID == record.ID && !target.Numbered && target.Span != (markdown.Span{}) {
						t := tie{kind: relation.Kind, line: relation.Line, target: target}
						found = append(found, nameReference(log.Abs(other.Path), t, record.abs()))
					}
				}
			}
		}
	}
	return found
}
