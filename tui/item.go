package tui

import (
	"cmp"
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
	finding     *checks.Finding
	offer       *workspace.Offer
}

func heading(title string) item {
	return item{key: "# " + title, Row: screen.Row{Heading: true, Title: title}}
}

func (i *item) text() string {
	text := i.Sign.Text + " " + i.Title
	for _, tag := range i.Tags {
		text += " " + tag.Text
	}
	if i.artifact != nil {
		text += " " + i.artifact.ID
	}
	return strings.ToLower(text)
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
