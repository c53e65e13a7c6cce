package decisions

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/decisions"
)

// contextOf lists the accepted records that link to a path.
func contextOf(roots []checks.View, query checks.ContextQuery) (checks.Context, error) {
	leadsThere := func(link checks.Reference) bool {
		return link.Target.Path != link.File && model.Within(query.Path, link.Target.Path)
	}
	var context checks.Context
	for _, view := range roots {
		for _, record := range checks.All[*decisions.Record](view) {
			if record.State() != decisions.Accepted {
				continue
			}
			if slices.ContainsFunc(linkReferences(view, record.Path, record.Links), leadsThere) {
				context.Decisions = append(context.Decisions, artifactOf(view, record).AsDecision())
			}
		}
	}
	return context, nil
}
