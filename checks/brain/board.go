package brain

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

var threadBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Title: "Threads",
	Empty: "The brain has no threads yet. Press c, or run: brainwatch new thread TITLE",
	Rows: func(view checks.View) []checks.Row {
		b := newBoard(view)
		b.addThreads()
		b.addSection("Staged", b.staged)
		b.addTree()
		b.addSection("In no thread", slices.Concat(slices.Collect(maps.Values(b.ofThread))...))
		return b.rows
	},
}

// shownKeys are those that the detail lists.
var shownKeys = strings.Fields(`
	assigned_to parked_reason unpark_trigger parked_by discard_reason review_requirement tree_prs tree_domain
	promoted_to domain source_thread source_leaf impl_spec impl_thread built_in superseded_by artifact_kind tags`)

// A board has a brain's documents by where they are listed. The maps go by directory.
type board struct {
	view     checks.View
	ofThread map[string][]*brain.Document
	ofDomain map[string][]*brain.Document
	staged   []*brain.Document
	rows     []checks.Row
}

func newBoard(view checks.View) *board {
	b := &board{view: view, ofThread: map[string][]*brain.Document{}, ofDomain: map[string][]*brain.Document{}}
	documents := checks.All[*brain.Document](view)
	b.rows = make([]checks.Row, 0, len(documents))
	for _, document := range documents {
		switch {
		case document.Auxiliary:
		case document.ThreadSlug() != "":
			top, rest, _ := strings.Cut(document.Path, "/")
			slug, _, _ := strings.Cut(rest, "/")
			b.ofThread[top+"/"+slug] = append(b.ofThread[top+"/"+slug], document)
		case document.Staged():
			b.staged = append(b.staged, document)
		case document.InTree():
			b.ofDomain[document.Dir()] = append(b.ofDomain[document.Dir()], document)
		}
	}
	return b
}

func (b *board) addHeading(title string) {
	b.rows = append(b.rows, checks.Row{Key: "# " + title, Heading: true, Title: title})
}

func (b *board) addSection(title string, documents []*brain.Document) {
	if len(documents) > 0 {
		b.addHeading(title)
		b.addFiles(documents, "", 0)
	}
}

// addThreads takes each thread's files out of ofThread, which leaves those whose thread.md is missing.
func (b *board) addThreads() {
	threads := Threads(b.view)
	for i := range threads {
		thread := &threads[i]
		if i == 0 || threads[i-1].section != thread.section {
			title := "Status unknown"
			if thread.section < len(sections) {
				title = sections[thread.section].title
			}
			b.addHeading(title)
		}
		row := checks.Row{
			Key: thread.Slug, Title: cmp.Or(thread.Title, thread.Slug), Folded: true, Class: thread.Maturity,
			Time: thread.LastActivity, Artifact: &thread.Artifact, Assignees: thread.AssignedTo,
			Fields: checks.FieldsOf(thread.document.Front, shownKeys...),
		}
		if thread.Maturity != "" {
			row.Tags = []checks.Tag{{Text: thread.Maturity, Tone: checks.Quiet}}
		}
		b.rows = append(b.rows, row)
		dir := thread.document.Dir()
		isThread := func(document *brain.Document) bool { return document.Path == thread.Path }
		b.addFiles(slices.DeleteFunc(b.ofThread[dir], isThread), dir, 1)
		delete(b.ofThread, dir)
	}
}

// addTree lists each domain with its files, and then the domains within it.
func (b *board) addTree() {
	if len(b.ofDomain) == 0 {
		return
	}
	for _, dir := range slices.Collect(maps.Keys(b.ofDomain)) {
		for above := path.Dir(dir); above != "."; above = path.Dir(above) {
			b.ofDomain[above] = slices.Clip(b.ofDomain[above]) // a domain may hold nothing but others
		}
	}
	b.addHeading("Tree")
	bySegments := func(x, y string) int { return slices.Compare(strings.Split(x, "/"), strings.Split(y, "/")) }
	for _, dir := range slices.SortedFunc(maps.Keys(b.ofDomain), bySegments) {
		files, depth := b.ofDomain[dir], strings.Count(dir, "/")
		if depth > 0 {
			domain := checks.Row{Title: path.Base(dir) + "/"}
			isNode := func(file *brain.Document) bool { return file.Kind == brain.Node }
			if at := slices.IndexFunc(files, isNode); at >= 0 {
				domain = b.rowOf(files[at], path.Dir(dir))
				files = slices.Delete(files, at, at+1)
			}
			domain.Key = dir + "/"
			domain.Depth = depth - 1
			b.rows = append(b.rows, domain)
		}
		b.addFiles(files, dir, depth)
	}
}

// addFiles lists those that lie right in a directory first, and specs after leaves.
func (b *board) addFiles(documents []*brain.Document, dir string, depth int) {
	rank := func(document *brain.Document) int {
		switch {
		case document.Dir() != dir:
			return 2
		case document.Kind == brain.Spec:
			return 1
		}
		return 0
	}
	slices.SortFunc(documents, func(x, y *brain.Document) int {
		return cmp.Or(cmp.Compare(rank(x), rank(y)), strings.Compare(x.Path, y.Path))
	})
	for _, document := range documents {
		row := b.rowOf(document, dir)
		row.Depth = depth
		b.rows = append(b.rows, row)
	}
}

// rowOf calls a file that has no title by its path from a directory.
func (b *board) rowOf(document *brain.Document, dir string) checks.Row {
	artifact := artifactOf(b.view, document)
	row := checks.Row{
		Key: document.Path, Title: cmp.Or(document.Title(), strings.TrimPrefix(document.Path, dir+"/")),
		Time: document.Time("last_modified_at", "created_at"), Artifact: &artifact,
		Assignees: document.Get("assigned_to").Texts(), Fields: checks.FieldsOf(document.Front, shownKeys...),
	}
	if document.Kind == brain.Exempt {
		return row
	}
	if document.Staged() {
		row.Tags = append(row.Tags, checks.Tag{Text: "staged", Tone: checks.Attention})
	}
	if artifact.Status != "" {
		row.Tags = append(row.Tags, checks.Tag{Text: artifact.Status, Tone: toneOfStatus(artifact.Status)})
	}
	row.Tags = append(row.Tags, checks.Tag{Text: artifact.Type, Tone: checks.Quiet})
	return row
}

func toneOfStatus(status string) checks.Tone {
	switch status {
	case "decided", "specified", "built":
		return checks.Good
	case "superseded", "stale":
		return checks.Quiet
	}
	return checks.Active
}
