package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// columnsFrom is the width of terminal from which the tree has columns.
const columnsFrom = 140

// The columns, in their order.
const (
	statusColumn = iota
	classColumn
	personColumn
	columnCount
)

// widestColumn keeps one long value from taking the titles' room.
var widestColumn = [columnCount]int{statusColumn: 11, classColumn: 13, personColumn: 10}

// addColumns moves a row's status and type from its tags to columns. A row with other tags and no status
// needs the room for those.
func (i *item) addColumns(row checks.Row) {
	artifact := row.Artifact
	if artifact == nil || artifact.Status == "" && slices.ContainsFunc(row.Tags, isOtherThan(artifact.Type)) {
		return
	}
	status := checks.Tag{Text: artifact.Status, Tone: checks.Quiet}
	class := checks.Tag{Text: cmp.Or(row.Class, artifact.Type), Tone: checks.Quiet}
	isStatus := func(tag checks.Tag) bool { return strings.EqualFold(tag.Text, artifact.Status) }
	if at := slices.IndexFunc(i.Tags, isStatus); at >= 0 {
		status = i.Tags[at]
	}
	hasColumn := func(tag checks.Tag) bool { return tag == status || tag.Text == class.Text }
	i.Tags = slices.DeleteFunc(slices.Clone(i.Tags), hasColumn)
	person := checks.Tag{Text: artifact.Author, Tone: checks.Quiet}
	if len(row.Assignees) > 0 {
		person = checks.Tag{Text: row.Assignees[0]}
	}
	person.Text, _, _ = strings.Cut(strings.TrimPrefix(person.Text, "@"), "@")
	i.Columns = []screen.Column{statusColumn: {Tag: status}, classColumn: {Tag: class}, personColumn: {Tag: person}}
}

func isOtherThan(text string) func(checks.Tag) bool {
	return func(tag checks.Tag) bool { return tag.Text != text }
}

// alignColumns makes each column as wide as its widest text.
func alignColumns(items []item) {
	var widths [columnCount]int
	for i := range items {
		for n, column := range items[i].Columns {
			widths[n] = max(widths[n], ansi.StringWidth(views.Clean(column.Text)))
		}
	}
	for i := range items {
		for n := range items[i].Columns {
			items[i].Columns[n].Width = min(widths[n], widestColumn[n])
		}
	}
}
