package decisions

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

var pagesExist = checks.Rule{
	Code:     "D-04",
	Severity: checks.Warning,
	Summary:  "a record or an index links to a page that does not exist",
	Why:      "The reader cannot follow the reasoning, or find the record that took this one's place.",
	Repair:   "Point the link at the page's present name, or remove it.",
	Fix:      "Points it at the record whose name differs only in its number, or else where git moved the page.",
	Example: checks.Example{
		File: olderExample, Wrong: "See [queues](0003-use-a-queue.md).", Right: "See [queues](0002-use-a-queue.md).",
	},
	Check: checks.Together(
		checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
			reportDeadPages(pass, record.Path, record.Links)
		}),
		checks.OnDocuments(func(pass *checks.Pass, index *decisions.Index) {
			reportDeadPages(pass, index.Path, index.Links)
		}),
	),
}

var filesExist = checks.Rule{
	Code:     "D-05",
	Severity: checks.Note,
	Summary:  "a record links to a file that does not exist",
	Why:      "The code has moved on. The record may still be right about its own time.",
	Repair:   "Point the link at the file's present place, or at the commit that had it.",
	Fix:      "Points it where git moved the file.",
	Example: checks.Example{
		File: olderExample, Wrong: "See [the loop](../../poll.go).", Right: "See [the loop](../../jobs/poll.go).",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		isFile := func(link decisions.Link) bool { return !link.IsPage() }
		for _, dead := range deadLinks(pass.View, record.Path, record.Links, isFile) {
			reportDead(pass, dead).Remedy(dead.Remedy)
		}
	}),
}

func reportDeadPages(pass *checks.Pass, file string, links []decisions.Link) {
	for _, dead := range deadLinks(pass.View, file, links, decisions.Link.IsPage) {
		reportDead(pass, dead).Remedy(func(view checks.View) checks.Remedy { return remedyForPage(view, dead) })
	}
}

func reportDead(pass *checks.Pass, dead history.DeadLink) checks.Report {
	return pass.Reportf(dead.Line, "the link %q leads to no file", dead.Target).About(dead.Target)
}

type linkFilter func(decisions.Link) bool

func deadLinks(view checks.View, file string, links []decisions.Link, keep linkFilter) []history.DeadLink {
	var places []checks.Reference
	for _, link := range links {
		// A link in a folded YAML value has no place that a fix could edit.
		if keep(link) && link.Span != (markdown.Span{}) {
			place := checks.Reference{Text: link.Text, File: view.Abs(file), Line: link.Line, Span: link.Span}
			places = append(places, place.ByURL(view.Site().Workspace))
		}
	}
	return history.DeadAmong(view, file, places)
}

func remedyForPage(view checks.View, dead history.DeadLink) checks.Remedy {
	lost := decisions.ParseName(sourceOf(path.Base(dead.Path)))
	if strings.Contains(dead.Path, "/") || !lost.Numbered {
		return dead.Remedy(view)
	}
	var renumbered, sameNumber []string
	words := wordsOf(decisions.IDOf(dead.Path), lost)
	for _, record := range inSeries(checks.All[*decisions.Record](view), lost.Series()) {
		if record.Numbered && words != "" && wordsOf(record.ID, record.Name) == words {
			renumbered = append(renumbered, record.Path)
		} else if record.Numbered && record.Number == lost.Number {
			sameNumber = append(sameNumber, record.Path)
		}
	}
	if len(renumbered) == 1 {
		return checks.Remedy{Fix: dead.FixTo(view, renumbered[0])}
	}
	remedy := dead.Remedy(view)
	if candidates := slices.Concat(renumbered, sameNumber); remedy.Fix == nil && len(candidates) > 0 {
		remedy.Hint = "Did you mean " + checks.Some(candidates) + "? It may be another decision."
	}
	return remedy
}

// wordsOf is what follows the number in an id.
func wordsOf(id string, name decisions.Name) string { return id[len(name.Prefix)+name.Width:] }

var indexIsComplete = checks.Rule{
	Code:     "D-12",
	Severity: checks.Note,
	Summary:  "an index leaves out some records",
	Why:      "Whoever starts from the index never learns of those decisions.",
	Repair:   "Add a link to each of them.",
	Example: checks.Example{
		File:  "docs/adr/README.md",
		Wrong: "- [Poll](0001-poll-for-jobs.md)\n- [Queue](0002-use-a-queue.md)",
		Right: "- [Poll](0001-poll-for-jobs.md)\n- [Queue](0002-use-a-queue.md)\n- [Weigh](0003-weigh-jobs.md)",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, index *decisions.Index) {
		linked := map[string]bool{}
		for _, link := range index.Links {
			linked[sourceOf(linkPath(pass.View, index.Path, link))] = true
		}
		// The listing, unlike the records, stays the same through an edit.
		records := slices.DeleteFunc(slices.Clone(pass.List(".")), func(entry model.Entry) bool {
			return entry.Kind != model.Regular || !decisions.IsRecord(entry.Name)
		})
		var missing []string
		count := len(records)
		for _, entry := range records {
			switch {
			case linked[sourceOf(entry.Name)]:
			case pass.Document(entry.Name) == nil:
				count-- // another source's file
			default:
				missing = append(missing, entry.Name)
			}
		}
		if listed := count - len(missing); len(missing) > 0 && listed > len(missing) {
			pass.Reportf(1, "it links %d of the %d records, but not %s", listed, count, checks.Some(missing))
		}
	}),
}
