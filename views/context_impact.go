package views

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
)

// Impact shows what a change does to the layer's context, and nothing for an unrelated one.
func Impact(impact layer.Impact) string {
	parts := []string{
		headedList("Changed documents", Table(nil, Each(impact.Documents, changedDocument))),
		headedList("To review", Table(nil, Each(impact.Review, func(review layer.Review) []string {
			return []string{review.ID, review.Path, "tracks " + checks.Some(review.Files)}
		}))),
		headedList("To generate again", Table(nil, Each(impact.Projections, func(target string) []string {
			return []string{target}
		}))),
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func changedDocument(document layer.ChangedDocument) []string {
	var remarks []string
	if document.From != nil {
		remarks = append(remarks, "from "+*document.From)
	}
	if len(document.Below) > 0 {
		remarks = append(remarks, "reaches "+checks.Some(document.Below))
	}
	return []string{document.Change, document.ID, document.Path, strings.Join(remarks, "; ")}
}
