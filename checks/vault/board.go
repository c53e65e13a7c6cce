package vault

import (
	"cmp"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/vault"
)

var arcBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Empty: "The vault has no artifacts yet. Start with: brainwatch new problem-brief TITLE",
	Rows: func(view checks.View) []checks.Row {
		reflection := Reflect(DefaultWindows, view)
		b := board{view: view, gaps: map[string]string{}, listed: map[*vault.Document]bool{}}
		for _, group := range reflection.Gaps() {
			for _, note := range group.Notes {
				b.gaps[note.Path] = note.Label
			}
		}
		b.heading("Arcs")
		for _, arc := range reflection.Arcs {
			b.active(arc.Activity, reflection.Arcs[0].Recent)
			b.members(arc.ID, 1, sources(view, arc.of, "arc"))
		}
		b.heading("Scopes")
		for _, scope := range reflection.Scopes {
			b.active(scope.Activity, reflection.Scopes[0].Recent)
		}
		b.heading("In no arc")
		b.members("", 0, slices.DeleteFunc(checks.All[*vault.Document](view), func(document *vault.Document) bool {
			return b.listed[document] || document.Auxiliary || document.Type == vault.Schema
		}))
		return b.rows
	},
}

// shownKeys say where an artifact stands among the others.
var shownKeys = []string{
	"arc", "scopes", "frames", "derived_from", "depends_on", "supersedes", "superseded_by", "due", "participants",
	"tags",
}

type board struct {
	view    checks.View
	gaps    map[string]string
	listed  map[*vault.Document]bool
	pending string
	rows    []checks.Row
}

// heading titles the next row, if one follows.
func (b *board) heading(title string) { b.pending = title }

func (b *board) add(key string, document *vault.Document) *checks.Row {
	if b.pending != "" {
		b.rows = append(b.rows, checks.Row{Key: b.pending, Heading: true, Title: b.pending})
		b.pending = ""
	}
	artifact := artifactOf(b.view, document)
	row := checks.Row{
		Key: key + " " + document.Path, Title: cmp.Or(artifact.Title, artifact.ID),
		Time: document.Created, Artifact: &artifact,
	}
	row.Fields = checks.FieldsOf(document.Front, shownKeys...)
	if gap := b.gaps[document.Path]; gap != "" {
		row.Tags = append(row.Tags, checks.Tag{Text: gap, Tone: checks.Attention})
	}
	if artifact.Sealed {
		row.Tags = append(row.Tags, checks.Tag{Text: "sealed", Tone: checks.Quiet})
	}
	if document.Status != "" {
		row.Tags = append(row.Tags, checks.Tag{Text: document.Status, Tone: toneOf(document)})
	}
	b.listed[document] = true
	b.rows = append(b.rows, row)
	return &b.rows[len(b.rows)-1]
}

func (b *board) active(activity Activity, busiest int) {
	row := b.add("", activity.of)
	row.Bar = &checks.Bar{Value: activity.Recent, Total: max(busiest, 1)}
	row.Time = activity.Last.Time
	share := fmt.Sprintf("%d of %d recent", activity.Recent, activity.Total)
	row.Tags = append(row.Tags, checks.Tag{Text: share, Tone: checks.Quiet})
}

func (b *board) members(key string, depth int, documents []*vault.Document) {
	slices.SortStableFunc(documents, func(x, y *vault.Document) int { return y.Created.Compare(x.Created) })
	for _, document := range documents {
		row := b.add(key, document)
		row.Depth = depth
		row.Tags = append(row.Tags, checks.Tag{Text: string(document.Type), Tone: checks.Quiet})
	}
}

func toneOf(document *vault.Document) checks.Tone {
	switch {
	case isUnsettled(document):
		return checks.Active
	case is(document, accepted, resolved, submitted, active):
		return checks.Good
	}
	return checks.Quiet
}
