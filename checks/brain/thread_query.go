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
	isAssigned := func(name string) bool { return strings.EqualFold(name, q.Assigned) }
	return among(q.Statuses, thread.Status) && among(q.Maturities, thread.Maturity) &&
		(status(thread.Status) != archived || q.IncludeArchived || len(q.Statuses) > 0) &&
		(q.Owner == "" || strings.EqualFold(q.Owner, thread.Author)) &&
		(q.Assigned == "" || slices.ContainsFunc(thread.AssignedTo, isAssigned)) &&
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
