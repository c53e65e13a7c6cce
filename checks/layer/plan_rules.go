package layer

import (
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/layer"
)

var storedStatus = checks.Rule{
	Code:     "L-07",
	Severity: checks.Error,
	Summary:  "an issue or a milestone stores a status",
	Why:      "Status is derived from stamps and evidence; a stored one goes stale, and is believed anyway.",
	Repair:   "Remove the key. `brainwatch plan status` shows the real status.",
	Fix:      "Removes it.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "title: Send\nstatus: blocked",
		Right: "title: Send",
	},
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		if document.Front.Has("status") {
			pass.Reportf(document.LineOf("status"), "status is derived, and must not be stored").
				Fix(fields.RemoveFix(document.Dialect(), document.Path, "status"))
		}
	}, layer.Issue, layer.Milestone),
}

var issueCheckable = checks.Rule{
	Code:     "L-08",
	Severity: checks.Error,
	Summary:  "an issue has no acceptance criteria, or no validation",
	Why:      "Nobody could tell when it is done.",
	Repair:   "List what must hold under acceptance_criteria, and the commands that show it under validation.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/A.yaml",
		Wrong: "validation: []",
		Right: "validation: [make test]",
	},
	Check: on(func(pass *checks.Pass, issue *layer.Document) {
		for _, key := range [...]string{"acceptance_criteria", "validation"} {
			if len(issue.Get(key).List()) == 0 && !isCancelled(issue) {
				pass.Reportf(issue.LineOf(key), "the issue has no %s", key).About(key)
			}
		}
	}, layer.Issue),
}

// onIssues runs a check on each issue that is not cancelled, with the whole plan derived.
func onIssues(check func(*checks.Pass, *Plan, *Issue)) checks.Check {
	return checks.OnRoot(func(pass *checks.Pass) {
		plan := PlanOf(pass.View)
		for _, issue := range plan.Issues {
			if issue.Status != Cancelled {
				check(pass, plan, issue)
			}
		}
	})
}

var workInOrder = checks.Rule{
	Code:     "L-09",
	Severity: checks.Error,
	Summary:  "work was stamped out of order, or a stamp does not count",
	Why: "It was built on something that is not finished; or the stamp was written by hand in a " +
		"layer that seals them.",
	Repair: "Finish what it waits for, or remove the stamp. Write stamps with `brainwatch plan`.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "depends_on: [A] # which is not DONE\nstarted_at: 2026-05-01T09:00:00Z",
		Right: "depends_on: [A] # which is not DONE",
	},
	Check: onIssues(func(pass *checks.Pass, plan *Plan, issue *Issue) {
		document := issue.document
		for _, stamp := range stamps {
			if document.Text(stamp.key) != "" && !stamp.counts(document, plan.sealed) {
				const why = "%s does not count: %s is not its seal"
				pass.ReportAt(document.Path, document.LineOf(stamp.key), why, stamp.key, stamp.sealKey).About(stamp.key)
			}
		}
		if !issue.stamped {
			return
		}
		waits := issue.waitsFor()
		for _, entry := range document.Get("depends_on").List() {
			need := plan.issues[named(pass.View, layer.Issue, entry.Text)]
			if i := slices.Index(waits, need); i >= 0 && need.document.Sound() {
				waits = slices.Delete(waits, i, i+1)
				const why = "work on %s has begun, but %s is %s, not DONE"
				pass.ReportAt(document.Path, entry.Line, why, issue.ID, need.ID, need.Status).About(need.ID)
			}
		}
		isSurelyGated := issue.isGated() && len(unnamed(issue.milestone.document, "depends_on")) == 0
		if isSurelyGated && len(plan.unread) == 0 {
			const why = "work on %s has begun, but %s waits for another milestone"
			pass.ReportAt(document.Path, document.LineOf("milestone"), why, issue.ID, issue.Milestone).
				About("milestone")
		}
	}),
}

var planHygiene = checks.Rule{
	Code:     "L-10",
	Severity: checks.Warning,
	Summary:  "evidence is missing or never asked for, a dependency is repeated, or a milestone is empty",
	Why:      "Each makes the plan say less than it seems to.",
	Repair: "Record the evidence with `brainwatch plan evidence`, name what is required, drop the repeat, " +
		"or add issues.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/A.yaml",
		Wrong: "evidence_required: []",
		Right: "evidence_required: [tests]",
	},
	Check: checks.Together(
		onIssues(func(pass *checks.Pass, plan *Plan, issue *Issue) {
			if document := issue.document; len(issue.MissingEvidence) > 0 && completed.counts(document, plan.sealed) {
				const why = "%s is completed, but has no evidence for %s"
				line, missing := document.LineOf(completed.key), checks.Some(issue.MissingEvidence)
				pass.ReportAt(document.Path, line, why, issue.ID, missing).About(completed.key)
			}
		}),
		on(func(pass *checks.Pass, document *layer.Document) {
			if isCancelled(document) {
				return
			}
			if document.Kind == layer.Issue && len(requiredEvidence(document)) == 0 {
				const why = "the issue requires no evidence, so a stamp alone makes it DONE"
				pass.Reportf(document.LineOf("evidence_required"), why).About("evidence_required")
			}
			listed := map[string]bool{}
			for _, entry := range document.Get("depends_on").List() {
				if listed[entry.Text] && entry.Text != "" {
					pass.Reportf(entry.Line, "%s is listed twice", entry.Text).About(entry.Text)
				}
				listed[entry.Text] = true
			}
		}, layer.Issue, layer.Milestone),
		checks.OnRoot(func(pass *checks.Pass) {
			plan := PlanOf(pass.View)
			for _, milestone := range plan.Milestones {
				if milestone.Status == Planned && len(milestone.issues) == 0 && len(plan.unread) == 0 {
					pass.ReportAt(milestone.document.Path, 1, "%s is planned, but has no issues", milestone.ID).
						About("issues")
				}
			}
		}),
	),
}

var scopesApart = checks.Rule{
	Code:     "L-11",
	Severity: checks.Warning,
	Summary:  "two issues of one wave have overlapping scopes",
	Why:      "A wave is meant to run in parallel, and these two would edit the same files.",
	Repair:   "Let one depend on the other, or narrow the scopes.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "scope: [lib] # A has lib/store",
		Right: "scope: [lib] # A has lib/store\ndepends_on: [A]",
	},
	Check: checks.OnRoot(func(pass *checks.Pass) {
		for _, wave := range PlanOf(pass.View).Waves() {
			taken := claims{at: map[string]*Issue{}, below: map[string]*Issue{}}
			for _, issue := range wave {
				if issue.Status == Ready || issue.Status == Active {
					taken.check(pass, issue)
				}
			}
		}
	}),
}

// claims holds, for each path, the first issue whose scope is that path, and the first with one below it.
type claims struct {
	at, below map[string]*Issue
}

func (c claims) check(pass *checks.Pass, issue *Issue) {
	var reported []*Issue
	scopes := issue.document.Get("scope").List()
	for _, entry := range scopes {
		rival := c.below[cleanPath(entry.Text)]
		for _, above := range lineage(cleanPath(entry.Text)) {
			if c.at[above] != nil {
				rival = c.at[above]
			}
		}
		if rival != nil && entry.Text != "" && !slices.Contains(reported, rival) {
			reported = append(reported, rival)
			const why = "%s overlaps the scope of %s, in the same wave"
			pass.ReportAt(issue.document.Path, entry.Line, why, entry.Text, rival.ID).About(entry.Text)
		}
	}
	for _, scope := range issue.document.Get("scope").Texts() {
		for i, above := range lineage(cleanPath(scope)) {
			if i == 0 && c.at[above] == nil {
				c.at[above] = issue
			} else if i > 0 && c.below[above] == nil {
				c.below[above] = issue
			}
		}
	}
}

func cleanPath(written string) string { return path.Clean(strings.TrimLeft(written, "/")) }

// lineage lists a clean path and each directory above it, up to ".".
func lineage(at string) []string {
	paths := []string{at}
	for at != "." {
		at = path.Dir(at)
		paths = append(paths, at)
	}
	return paths
}
