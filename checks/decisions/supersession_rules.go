package decisions

// Either record can state a supersession. One that is whole is an edge from the newer record to the older, and must
// close no cycle. It is in force once the newer record is accepted; only then must the two records agree about it.

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/decisions"
)

var supersessionsResolve = checks.Rule{
	Code:     "D-06",
	Severity: checks.Error,
	Summary:  "a supersession names the record itself, closes a cycle, or gives a number that no record has",
	Why: "Following it never arrives at the decision that holds. " +
		"An unknown number is only a warning: that record may be archived, or in another log.",
	Repair:  "Name the record that was meant, or remove the relation.",
	Example: checks.Example{File: newerExample, Wrong: "Supersedes ADR-2", Right: "Supersedes ADR-1"},
	Check:   checks.Together(checks.OnDocuments(reportLooseEnds), checks.OnCycles(linksToReplaced, reportCycle)),
}

func reportLooseEnds(pass *checks.Pass, record *decisions.Record) {
	var reported []tie
	for _, t := range tiesOf(pass.View, record) {
		isRepeat := func(earlier tie) bool { return earlier.line == t.line && earlier.target.Text == t.target.Text }
		if !t.isSupersession() || slices.ContainsFunc(reported, isRepeat) {
			continue
		}
		switch {
		case t.leadsTo(record):
			pass.Reportf(t.line, "%s %q names this record itself", t.kind, t.target.Text).About(t.target.Text)
		case t.unknown:
			report := pass.Reportf(t.line, "%s %q, but no record of this log has that number", t.kind, t.target.Text)
			report.About(t.target.Text).As(checks.Warning).Hint("Correct the number, or link to where that record is.")
		default:
			continue
		}
		reported = append(reported, t)
	}
}

func linksToReplaced(view checks.View, record *decisions.Record) []checks.Link {
	var links []checks.Link
	for _, older := range replacedBy(view, record) {
		links = append(links, checks.Link{To: older.Path})
	}
	return links
}

// reportCycle reports on the last record by path that writes one of the cycle's relations.
func reportCycle(pass *checks.Pass, cycle checks.Cycle) {
	for _, member := range slices.Backward(cycle.Members) {
		for _, t := range tiesOf(pass.View, recordAt(pass.View, member)) {
			if t.isWhole(pass.View) && slices.Contains(cycle.Members, t.to.Path) {
				const closes = "this closes a cycle, in which each record supersedes the next: %s"
				pass.ReportAt(member, t.line, closes, cycle.Spell(decisions.IDOf)).About("cycle")
				return
			}
		}
	}
}

// isWhole reports whether the tie is a supersession between two records, and not a partial one.
func (t tie) isWhole(view checks.View) bool {
	return t.isSupersession() && t.to != nil && !t.leadsTo(t.from) && !isPartial(view, t.from, t.to)
}

// replacedBy returns the records that one supersedes as a whole, whichever side says so.
func replacedBy(view checks.View, newer *decisions.Record) []*decisions.Record {
	var replaced []*decisions.Record
	for _, t := range slices.Concat(tiesOf(view, newer), tiesInto(view, newer)) {
		if successor, older := t.ends(); t.to != nil && successor.Path == newer.Path && t.isWhole(view) {
			replaced = append(replaced, older)
		}
	}
	return replaced
}

// liesOnCycle reports whether the older record of a tie in turn supersedes the newer, through any others.
func (t tie) liesOnCycle(view checks.View) bool {
	newer, older := t.ends()
	seen := map[string]bool{older.Path: true}
	for queue := []*decisions.Record{older}; len(queue) > 0; queue = queue[1:] {
		for _, next := range replacedBy(view, queue[0]) {
			if !seen[next.Path] {
				seen[next.Path] = true
				queue = append(queue, next)
			}
		}
	}
	return seen[newer.Path]
}

// inForce keeps those ties of a kind that are in force and pass a test: the first for each pair of records.
func inForce(view checks.View, ties []tie, kind decisions.Kind, test func(tie) bool) []tie {
	var kept []tie
	for _, t := range ties {
		isSamePair := func(earlier tie) bool { return earlier.from.Path == t.from.Path && earlier.leadsTo(t.to) }
		if t.kind != kind || t.to == nil || slices.ContainsFunc(kept, isSamePair) {
			continue
		}
		if newer, _ := t.ends(); isAccepted(newer) && test(t) && t.isWhole(view) && !t.liesOnCycle(view) {
			kept = append(kept, t)
		}
	}
	return kept
}

func isAccepted(record *decisions.Record) bool { return record.State() == decisions.Accepted }

// admitted returns the ties by which an accepted record says that it is superseded.
func admitted(view checks.View, record *decisions.Record) []tie {
	return inForce(view, tiesOf(view, record), decisions.SupersededBy, func(t tie) bool { return isAccepted(t.from) })
}

// unnoticed keeps the ties that supersede an accepted record which never names its successor.
func unnoticed(view checks.View, ties []tie) []tie {
	isUnaware := func(t tie) bool { return isAccepted(t.to) && !names(view, t.to, t.from) }
	return inForce(view, ties, decisions.Supersedes, isUnaware)
}

const reconcileHint = "Mark the old record superseded: `brainwatch reconcile` offers that. " +
	"If some of it still holds, write \"in part\" after the relation."

var statusFollowsRelation = checks.Rule{
	Code:     "D-07",
	Severity: checks.Warning,
	Summary:  "a record says that it is superseded, yet its status is accepted",
	Why:      "Whoever goes by the status follows a decision that was replaced.",
	Repair:   reconcileHint,
	Example: checks.Example{
		File: olderExample, Wrong: "Accepted\n\nSuperseded by ADR-2", Right: "Superseded by ADR-2",
	},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		if ties := admitted(pass.View, record); len(ties) > 0 {
			const contradicts = "the status means accepted, but line %d says that %s supersedes this record"
			pass.Reportf(record.Status().Line, contradicts, ties[0].line, ties[0].to.ID)
		}
	}),
}

var olderRecordKnows = checks.Rule{
	Code:     "D-08",
	Severity: checks.Warning,
	Summary:  "a superseded record is still accepted, and never names its successor",
	Why:      "Nothing in the old record tells its reader that it was replaced.",
	Repair:   reconcileHint,
	Example:  checks.Example{File: olderExample, Wrong: "Status: Accepted", Right: "Status: Superseded by ADR-2"},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		for _, t := range unnoticed(pass.View, tiesOf(pass.View, record)) {
			const stands = "it supersedes %s, which is still accepted and never names this record"
			pass.Reportf(t.line, stands, t.to.ID).About(t.to.ID)
		}
	}),
}

var successorKnows = checks.Rule{
	Code:     "D-09",
	Severity: checks.Note,
	Summary:  "a record's successor never names it",
	Why:      "The reader of the new record does not learn what was tried before, or why.",
	Repair:   "Say in the new record what it supersedes.",
	Fix:      "Adds the relation to the successor, in that file's dialect.",
	Example:  checks.Example{File: newerExample, Wrong: "Accepted", Right: "Accepted\n\nSupersedes ADR-1"},
	Check: checks.OnDocuments(func(pass *checks.Pass, record *decisions.Record) {
		isUnaware := func(t tie) bool { return !names(pass.View, t.to, t.from) }
		for _, t := range inForce(pass.View, tiesOf(pass.View, record), decisions.SupersededBy, isUnaware) {
			add := func(draft *checks.Draft) error { return addSupersedes(draft, t.to, record) }
			report := pass.Reportf(t.line, "its successor %s never names this record", t.to.ID).About(t.to.ID)
			report.Fix(checks.Fix{Title: "say in " + t.to.ID + " that it supersedes this record", Apply: add})
		}
	}),
}
