package tui

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// An item is a row with all that keys can do to it.
type item struct {
	screen.Row
	// key stays the same while the row exists, so that the selection can follow it.
	key      string
	artifact *checks.Artifact
	// file is absolute. With line it is what the editor opens.
	file string
	line int
	// detail fills the page. It runs off the loop, and may preview a write, which the apply key then commits.
	detail func(page *page)
	// act, called verb in the footer, is what the apply key does instead; follow is what enter does.
	act, follow event
	verb        string
	// menu, if set, is what the status key does.
	menu    event
	finding *checks.Finding
	offer   *workspace.Offer
	// assignees and fields are those of a board's row.
	assignees []string
	fields    func() []checks.Field
	branch
}

func heading(title string) item {
	return item{key: "# " + title, Row: screen.Row{Heading: true, Title: title}}
}

func (i *item) text() string {
	text := i.Sign.Text + " " + i.Title
	for _, tag := range i.Tags {
		text += " " + tag.Text
	}
	for _, column := range i.Columns {
		text += " " + column.Text
	}
	if i.artifact != nil {
		text += " " + i.artifact.ID
	}
	return strings.ToLower(text)
}

// names are the words by which the rows under this one are found too.
func (i *item) names() string {
	if i.artifact == nil {
		return strings.ToLower(i.Title)
	}
	return strings.ToLower(i.Title + " " + i.artifact.ID)
}

// allTags includes a tag that has moved to the column of types.
func (i *item) allTags() []checks.Tag {
	if len(i.Columns) <= classColumn {
		return i.Tags
	}
	return append(slices.Clip(i.Tags), i.Columns[classColumn].Tag)
}

// artifactItem is the row of an artifact, wherever it is listed.
func artifactItem(key string, artifact *checks.Artifact) item {
	row := screen.Row{Title: cmp.Or(artifact.Title, artifact.ID)}
	if artifact.Sealed {
		row.Tags = append(row.Tags, checks.Tag{Text: views.TitleOf(*artifact), Tone: checks.Quiet})
	}
	if artifact.Status != "" {
		row.Tags = append(row.Tags, checks.Tag{Text: artifact.Status, Tone: checks.Active})
	}
	row.Tags = append(row.Tags, checks.Tag{Text: artifact.Type, Tone: checks.Quiet})
	return item{
		Row: row, key: key, artifact: artifact, file: artifact.Abs(), line: artifact.Line,
		detail: func(p *page) { p.artifact(*artifact) },
	}
}

func keyOf(ref checks.Ref) string { return ref.Source + " " + ref.Abs() + "#" + ref.Anchor }

// doing returns the row of a menu, on which enter and the apply key do the same.
func (i item) doing(verb string, act event) item {
	i.verb = verb
	i.act = act
	i.follow = act
	return i
}
