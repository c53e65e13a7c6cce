package vault

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/vault"
)

// contextOf lists the accepted decisions that link to a path: by a Markdown link, a wiki link or an edge.
func contextOf(roots []checks.View, query checks.ContextQuery) (checks.Context, error) {
	leadsThere := func(link checks.Reference) bool {
		to := link.Target.Path
		return to != "" && to != link.File && model.Within(query.Path, to)
	}
	var context checks.Context
	for _, view := range roots {
		for _, document := range checks.All[*vault.Document](view) {
			if document.Auxiliary || document.Type != vault.Decision || !is(document, accepted) {
				continue
			}
			data, _ := view.Read(document.Path) // what cannot be read links to nothing
			links := checks.MarkdownLinks(view.Site().Workspace, view.Abs(document.Path), data)
			if slices.ContainsFunc(append(links, references(view, document)...), leadsThere) {
				context.Decisions = append(context.Decisions, artifactOf(view, document).AsDecision())
			}
		}
	}
	return context, nil
}
