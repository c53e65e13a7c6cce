package kinds

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/kinds"
)

var statusBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Empty: "No file matches a declared kind yet. Start with: brainwatch new KIND TITLE",
	Rows: func(view checks.View) []checks.Row {
		byKind := map[*kinds.Declaration][]*kinds.Document{}
		for _, document := range checks.All[*kinds.Document](view) {
			if !document.Auxiliary {
				byKind[document.Kind] = append(byKind[document.Kind], document)
			}
		}
		var rows []checks.Row
		for _, kind := range declarations(view).Kinds {
			rows = append(rows, rowsOfKind(view, kind, byKind[kind])...)
		}
		return rows
	},
}

// rowsOfKind has a heading for each status: the declared ones in their order, then any others, and last none.
func rowsOfKind(view checks.View, kind *kinds.Declaration, documents []*kinds.Document) []checks.Row {
	byStatus := map[string][]checks.Row{}
	for _, document := range inOrderOfID(documents) {
		byStatus[document.Status] = append(byStatus[document.Status], rowOf(view, document))
	}
	written := slices.DeleteFunc(slices.Sorted(maps.Keys(byStatus)), func(status string) bool { return status == "" })
	var rows []checks.Row
	for _, status := range slices.Concat(kind.Status.Names(), written, []string{""}) {
		if len(byStatus[status]) == 0 {
			continue
		}
		heading := checks.Row{Key: kind.Name + "\n" + status, Heading: true, Title: kind.Name}
		if kind.Status != nil || len(written) > 0 {
			heading.Title += " · " + cmp.Or(status, "no status")
		}
		rows = append(append(rows, heading), byStatus[status]...)
		delete(byStatus, status)
	}
	return rows
}

func rowOf(view checks.View, document *kinds.Document) checks.Row {
	artifact := artifactOf(view, document)
	row := checks.Row{Key: document.Path, Title: document.Title, Time: artifact.Created, Artifact: &artifact}
	for _, key := range assigneeKeys {
		row.Assignees = append(row.Assignees, document.Front.Get(key).Texts()...)
	}
	row.Fields = checks.FieldsOf(document.Front, shownKeys...)
	// An id without a digit is mostly the title over again.
	if digits.MatchString(document.ID) && !strings.HasPrefix(document.Title, document.ID) {
		row.Title = document.ID + " " + document.Title
	}
	switch {
	case document.Fault != nil:
		row.Tags = []checks.Tag{{Text: "unreadable", Tone: checks.Bad}}
	case hasUnknownStatus(document):
		row.Tags = []checks.Tag{{Text: "unknown status", Tone: checks.Bad}}
	case len(unmetGates(view, document)) > 0:
		row.Tags = []checks.Tag{{Text: "gate not met", Tone: checks.Attention}}
	}
	return row
}

// A declaration does not say which keys name people or matter most, so these are the usual ones.
var (
	assigneeKeys = []string{"assignee", "assignees", "assigned_to"}
	shownKeys    = slices.Concat(assigneeKeys, []string{"priority", "due", "labels", "tags"})
)

var digits = regexp.MustCompile(`\d+`)

// inOrderOfID puts task-9 before task-10.
func inOrderOfID(documents []*kinds.Document) []*kinds.Document {
	const width = 20
	pad := func(number string) string { return strings.Repeat("0", max(0, width-len(number))) + number }
	keys := make(map[*kinds.Document]string, len(documents))
	for _, document := range documents {
		keys[document] = digits.ReplaceAllStringFunc(strings.ToLower(document.ID), pad)
	}
	byKey := func(a, b *kinds.Document) int { return strings.Compare(keys[a], keys[b]) }
	return slices.SortedStableFunc(slices.Values(documents), byKey)
}
