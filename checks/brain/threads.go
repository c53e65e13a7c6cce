package brain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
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
			for _, dir := range view.List(home.Name) {
				if document := documentAt(view, home.Name+"/"+dir.Name+"/thread.md"); document != nil && document.Kind == brain.Thread {
					threads = append(threads, threadOf(view, document))
				}
			}
		}
		slices.SortStableFunc(threads, func(a, b Thread) int {
			return cmp.Or(cmp.Compare(a.section, b.section), b.sortedBy.Compare(a.sortedBy), strings.Compare(a.Slug, b.Slug))
		})
		return threads
	})
}

func threadOf(view checks.View, document *brain.Document) Thread {
	thread := Thread{
		Artifact: artifactOf(view, document), Slug: document.Slug(), Maturity: document.Text("maturity"),
		Domain: document.Text("tree_domain"), AssignedTo: document.Get("assigned_to").Texts(), PRs: document.Get("tree_prs").Texts(),
		document: document, section: len(sections), LastActivity: document.Time("last_modified_at", "created_at"),
	}
	if i := slices.IndexFunc(sections, func(s section) bool { return s.status == statusOf(document) }); i >= 0 {
		thread.section, thread.sortedBy = i, document.Time(sections[i].orderBy, "created_at")
		thread.LastActivity = document.Time(sections[i].showAs, "created_at")
	}
	return thread
}

// A ThreadQuery filters, sorts and cuts a list of threads. An empty field passes all.
type ThreadQuery struct {
	Statuses, Maturities          []string
	Owner, Assigned, Domain       string
	ModifiedBefore, ModifiedAfter time.Time
	HasPR, NoPR, IncludeArchived  bool
	Sort                          string
	Limit                         int
}

// ThreadSorts are the values of ThreadQuery.Sort. Times sort newest first.
var ThreadSorts = []string{"index", "last_activity", "created", "slug", "title", "status", "maturity", "owner"}

// Select returns the threads of some brains that a query asks for.
func (q ThreadQuery) Select(views []checks.View) ([]Thread, error) {
	for _, wanted := range q.Statuses {
		if known := lifecycles[brain.Thread].Statuses(); !slices.Contains(known, status(wanted)) {
			return nil, fmt.Errorf("a thread's status is %s, not %q", checks.OneOf(known), wanted)
		}
	}
	for _, wanted := range q.Maturities {
		if !slices.Contains(maturities, wanted) {
			return nil, fmt.Errorf("a thread's maturity is %s, not %q", checks.OneOf(maturities), wanted)
		}
	}
	if q.Sort != "" && !slices.Contains(ThreadSorts, q.Sort) {
		return nil, fmt.Errorf("threads sort by %s, not %q", checks.OneOf(ThreadSorts), q.Sort)
	}
	var threads []Thread
	for _, view := range views {
		for _, thread := range Threads(view) {
			if q.admits(thread) {
				threads = append(threads, thread)
			}
		}
	}
	slices.SortStableFunc(threads, q.compare)
	if q.Limit > 0 {
		threads = threads[:min(q.Limit, len(threads))]
	}
	return threads, nil
}

func (q ThreadQuery) admits(thread Thread) bool {
	among := func(wanted []string, value string) bool { return len(wanted) == 0 || slices.Contains(wanted, value) }
	return among(q.Statuses, thread.Status) && among(q.Maturities, thread.Maturity) &&
		(status(thread.Status) != archived || q.IncludeArchived || len(q.Statuses) > 0) &&
		(q.Owner == "" || strings.EqualFold(q.Owner, thread.Author)) &&
		(q.Assigned == "" || slices.ContainsFunc(thread.AssignedTo, func(name string) bool { return strings.EqualFold(name, q.Assigned) })) &&
		(q.Domain == "" || model.Within(strings.Trim(q.Domain, "/"), strings.Trim(thread.Domain, "/"))) &&
		(q.ModifiedBefore.IsZero() || thread.LastActivity.Before(q.ModifiedBefore)) &&
		(q.ModifiedAfter.IsZero() || thread.LastActivity.After(q.ModifiedAfter)) &&
		(!q.HasPR || len(thread.PRs) > 0) && (!q.NoPR || len(thread.PRs) == 0)
}

func (q ThreadQuery) compare(a, b Thread) int {
	switch q.Sort {
	case "last_activity":
		return b.LastActivity.Compare(a.LastActivity)
	case "created":
		return b.Created.Compare(a.Created)
	case "slug":
		return strings.Compare(a.Slug, b.Slug)
	case "title":
		return strings.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title))
	case "maturity":
		return cmp.Compare(slices.Index(maturities, a.Maturity), slices.Index(maturities, b.Maturity))
	case "owner":
		return strings.Compare(a.Author, b.Author)
	}
	return cmp.Compare(a.section, b.section)
}

var threadBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Empty: "The brain has no threads yet. Start one with: brainwatch new thread TITLE",
	Rows: func(view checks.View) []checks.Row {
		var rows []checks.Row
		threads := Threads(view)
		for i := range threads {
			thread := &threads[i]
			if i == 0 || threads[i-1].section != thread.section {
				title := "Status unknown"
				if thread.section < len(sections) {
					title = sections[thread.section].title
				}
				rows = append(rows, checks.Row{Key: title, Heading: true, Title: title})
			}
			row := checks.Row{Key: thread.Slug, Title: cmp.Or(thread.Title, thread.Slug), Time: thread.LastActivity, Artifact: &thread.Artifact}
			if thread.Maturity != "" {
				row.Tags = []checks.Tag{{Text: thread.Maturity, Tone: checks.Quiet}}
			}
			rows = append(rows, row)
		}
		return rows
	},
}
