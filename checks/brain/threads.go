package brain

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

// A Thread is a row of the thread index.
type Thread struct {
	checks.Artifact
	Slug, Maturity, Domain string
	AssignedTo, PRs        []string
	LastActivity           time.Time

	document *brain.Document
	section  int
	sortedBy time.Time
}

// A section is one part of the index, with the time that orders it and the one that it shows.
type section struct {
	status          status
	title           string
	orderBy, showAs string
}

var sections = []section{
	{active, "Active", "last_modified_at", "last_modified_at"},
	{inReview, "In review", "created_at", "last_modified_at"},
	{parked, "Parked", "parked_at", "parked_at"},
	{archived, "Archived", "archived_at", "archived_at"},
}

// Threads lists a brain's threads in index order. Those whose status is unknown come last.
func Threads(view checks.View) []Thread {
	return checks.Memo(view, "threads", func(view checks.View) []Thread {
		var threads []Thread
		for _, home := range view.List(".") {
			if name, _ := brain.Reserved(home.Name); name != "threads" && name != "archive" {
				continue
			}
			dirs := view.List(home.Name)
			threads = slices.Grow(threads, len(dirs))
			for _, dir := range dirs {
				document := documentAt(view, home.Name+"/"+dir.Name+"/thread.md")
				if document != nil && document.Kind == brain.Thread {
					threads = append(threads, threadOf(view, document))
				}
			}
		}
		slices.SortStableFunc(threads, func(a, b Thread) int {
			newestFirst := b.sortedBy.Compare(a.sortedBy)
			return cmp.Or(cmp.Compare(a.section, b.section), newestFirst, strings.Compare(a.Slug, b.Slug))
		})
		return threads
	})
}

func threadOf(view checks.View, document *brain.Document) Thread {
	thread := Thread{
		Artifact: artifactOf(view, document), Slug: document.Slug(), Maturity: document.Text("maturity"),
		Domain: document.Text("tree_domain"), AssignedTo: document.Get("assigned_to").Texts(),
		PRs:      document.Get("tree_prs").Texts(),
		document: document, section: len(sections), LastActivity: document.Time("last_modified_at", "created_at"),
	}
	if i := slices.IndexFunc(sections, func(s section) bool { return s.status == statusOf(document) }); i >= 0 {
		thread.section, thread.sortedBy = i, document.Time(sections[i].orderBy, "created_at")
		thread.LastActivity = document.Time(sections[i].showAs, "created_at")
	}
	return thread
}
