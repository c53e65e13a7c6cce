package layer

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

var tones = map[Status]checks.Tone{
	Ready: checks.Good, Active: checks.Active, Verify: checks.Attention, Blocked: checks.Bad, Planned: checks.Plain,
	Done: checks.Quiet, Cancelled: checks.Quiet, Superseded: checks.Quiet,
}

var planBoard = checks.Board{
	Pane:  checks.PlanPane,
	Empty: "The layer has no plan yet. Add milestones/ID.yaml and issues/ID.yaml to its project section.",
	Rows:  planRows,
}

func planRows(view checks.View) []checks.Row {
	plan := PlanOf(view)
	critical := plan.criticalPath()
	var rows []checks.Row
	section := func(title string, issues ...*Issue) {
		if len(issues) > 0 {
			rows = append(rows, checks.Row{Key: title, Heading: true, Title: title})
		}
		for _, issue := range issues {
			rows = append(rows, issueRow(view, issue, critical[issue]))
		}
	}
	if next := plan.Next(); next != nil {
		section("Next", next)
		rows[1].Key = "next " + next.ID
	}
	if len(plan.Milestones) > 0 {
		rows = append(rows, checks.Row{Key: "Milestones", Heading: true, Title: "Milestones"})
	}
	for _, milestone := range plan.milestonesInOrder() {
		rows = append(rows, milestoneRow(view, milestone))
	}
	for number, wave := range plan.Waves() {
		section(fmt.Sprintf("Wave %d", number), wave...)
	}
	hasWave := func(issue *Issue) bool { return issue.Wave != nil }
	section("On or behind a cycle", slices.DeleteFunc(slices.Clone(plan.Issues), hasWave)...)
	return rows
}

func milestoneRow(view checks.View, m *Milestone) checks.Row {
	return checks.Row{
		Key: m.document.Path, Title: m.ID + " " + m.Title, Artifact: new(artifactOf(view, m.document)),
		Bar: &checks.Bar{Value: m.Done, Total: max(m.Total, 1)},
		Tags: []checks.Tag{
			{Text: string(m.Status), Tone: tones[m.Status]},
			{Text: fmt.Sprintf("%d/%d", m.Done, m.Total), Tone: checks.Quiet},
		},
		Detail: func() string {
			var issues []string
			for _, issue := range m.issues {
				issues = append(issues, fmt.Sprintf("%s %s (%s)", issue.ID, issue.Title, issue.Status))
			}
			head := fmt.Sprintf("# %s\n\n**%s**, with %d of %d done\n", m.Title, m.Status, m.Done, m.Total)
			return head + markdown.Bullets("Issues", issues) + terms(m.document)
		},
	}
}

func issueRow(view checks.View, issue *Issue, critical bool) checks.Row {
	row := checks.Row{Key: issue.document.Path, Title: issue.ID + " " + issue.Title}
	row.Artifact = new(artifactOf(view, issue.document))
	tag := func(tone checks.Tone, text string) { row.Tags = append(row.Tags, checks.Tag{Text: text, Tone: tone}) }
	var unblocks []string
	for _, next := range issue.unlocks {
		if !next.settled && !issue.settled {
			unblocks = append(unblocks, next.ID)
		}
	}
	tag(tones[issue.Status], string(issue.Status))
	if critical {
		tag(checks.Attention, "critical")
	}
	if len(issue.BlockedBy) > 0 {
		tag(checks.Quiet, "by "+checks.Some(issue.BlockedBy))
	}
	if len(unblocks) > 0 {
		tag(checks.Quiet, fmt.Sprintf("unblocks %d", len(unblocks)))
	}
	tag(checks.Quiet, issue.Priority)
	row.Detail = func() string {
		return fmt.Sprintf("# %s\n\n**%s**, %s, in %s\n", issue.Title, issue.Status, issue.Priority, issue.Milestone) +
			markdown.Bullets("Blocked by", issue.BlockedBy) + markdown.Bullets("Unblocks", unblocks) +
			terms(issue.document)
	}
	return row
}

// terms is what must be shown before an issue or a milestone is done.
func terms(document *layer.Document) string {
	var evidence []string
	for _, name := range document.Get("evidence_required").Texts() {
		if slices.Contains(missingEvidence(document), name) {
			evidence = append(evidence, name+": **missing**")
		} else {
			evidence = append(evidence, name+": recorded")
		}
	}
	list := func(title, key string) string { return markdown.Bullets(title, document.Get(key).Texts()) }
	return markdown.Bullets("Evidence", evidence) + list("Acceptance criteria", "acceptance_criteria") +
		list("Validation", "validation") + list("Scope", "scope")
}
