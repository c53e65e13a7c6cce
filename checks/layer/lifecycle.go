package layer

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
	"brainwatch/model/nearest"
)

// lifecycle holds the moves of an issue. No status is stored: a move writes its stamp, from which the status follows.
// A BLOCKED issue is offered moves so that their pre-flight can say what it waits for.
var lifecycle = checks.Lifecycle[Status]{
	{Status: Ready, Next: []Status{Active, Done}},
	{Status: Blocked, Next: []Status{Active, Done}},
	{Status: Active, Next: []Status{Verify, Done}, Stamps: started.key},
	{Status: Verify, Next: []Status{Verify, Done}, Stamps: verified.key},
	{Status: Done, Stamps: completed.key},
	{Status: Cancelled},
}

// stampOf returns the stamp that a move to a status writes.
func stampOf(to Status) stamp {
	stage, _ := lifecycle.Stage(to)
	for _, stamp := range stamps {
		if stamp.key == stage.Stamps {
			return stamp
		}
	}
	return stamp{}
}

func issueAt(view checks.View, path string) *Issue {
	document, _ := checks.Get[*layer.Document](view, path)
	return PlanOf(view).issues[document]
}

// moves leaves out verifying again, which changes no status.
func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	issue := issueAt(view, artifact.Path)
	if issue == nil {
		return nil
	}
	stays := func(move checks.Move) bool { return Status(move.To) == issue.Status }
	return slices.DeleteFunc(lifecycle.Moves(issue.Status, nil), stays)
}

func transition(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	issue, to := issueAt(draft.View(), artifact.Path), Status(request.To)
	if found := blockers(draft.View(), issue, to); len(found) > 0 {
		return checks.Objections{Blockers: found}, nil
	}
	return checks.Objections{}, stampOf(to).write(draft, issue)
}

func blockers(view checks.View, issue *Issue, to Status) []checks.Objection {
	if to == Verify {
		return nil
	}
	var found []checks.Objection
	block := func(rule, format string, args ...any) {
		found = append(found, checks.Objection{Rule: rule, Message: fmt.Sprintf(format, args...)})
	}
	if len(issue.BlockedBy) > 0 {
		block("dependencies_done", "%s waits for %s", issue.ID, checks.Some(issue.BlockedBy))
		for _, need := range issue.waitsFor() {
			found[0].Offenders = append(found[0].Offenders, artifactOf(view, need.document).Mention())
		}
	}
	if issue.milestone != nil && !issue.milestone.document.Sound() {
		const why = "%s does not parse, so nobody can tell whether it waits for another milestone"
		block("dependencies_done", why, issue.milestone.document.Path)
	}
	if to == Done && len(issue.MissingEvidence) > 0 {
		const why = "%s has no evidence for %s; record it with `brainwatch plan evidence`"
		block("evidence_complete", why, issue.ID, checks.Some(issue.MissingEvidence))
	}
	return found
}

func (s stamp) write(draft *checks.Draft, issue *Issue) error {
	now := dates.Format(draft.Now())
	steps := []fields.Step{fields.Set(s.key, now)}
	if PlanOf(draft.View()).sealed {
		steps = append(steps, fields.Set(s.sealKey, s.seal(issue.ID, now)))
	}
	steps = append(steps, fields.Set("updated_at", now))
	if err := fields.Edit(draft, front.LenientYAML, issue.document.Path, steps...); err != nil {
		return err
	}
	return appendEventIfKept(draft, state.PlanStamped{Verb: s.verb, Issue: issue.ID})
}

// planned finds an issue, or else a milestone, by its id or its path.
func planned(view checks.View, name string) (*layer.Document, error) {
	if _, err := KnownPlan(view); err != nil {
		return nil, err
	}
	var ids []string
	var found *layer.Document
	for _, document := range checks.All[*layer.Document](view) {
		if !isPlanned(document) {
			continue
		}
		ids = append(ids, document.Name())
		isNamed := document.Name() == name || view.Abs(document.Path) == view.Abs(name)
		if isNamed && (found == nil || document.Kind == layer.Issue) {
			found = document
		}
	}
	switch {
	case found == nil:
		return nil, fmt.Errorf("the plan has no issue or milestone %q%s", name, nearest.DidYouMean(name, ids))
	case !found.Sound():
		return nil, checks.Refuse("%s cannot be read: %v", found.Path, found.Fault)
	}
	return found, nil
}

// Stamp returns the action of `plan start`, `plan verify` or `plan done`.
func Stamp(verb, id string) checks.Action {
	statuses := lifecycle.Statuses()
	to := statuses[slices.IndexFunc(statuses, func(status Status) bool { return stampOf(status).verb == verb })]
	return checks.Action{
		Kind: "plan", Title: fmt.Sprintf("%s is %s", id, to),
		Plan: func(draft *checks.Draft, _ checks.Values) error { return stampIssue(draft, id, to) },
	}
}

func stampIssue(draft *checks.Draft, id string, to Status) error {
	document, err := planned(draft.View(), id)
	if err != nil {
		return err
	}
	issue := issueAt(draft.View(), document.Path)
	switch {
	case issue == nil:
		return checks.Refuse("%s is a milestone, whose status follows from its issues", id)
	case issue.Status == Done && to == Done:
		return nil
	case !lifecycle.Allows(issue.Status, to):
		needs := slices.DeleteFunc(lifecycle.Statuses(), func(from Status) bool {
			return from == Blocked || !lifecycle.Allows(from, to)
		})
		const why = "%s is %s, and `plan %s` needs %s"
		return checks.Refuse(why, id, issue.Status, stampOf(to).verb, checks.OneOf(needs))
	}
	var reasons []string
	for _, blocker := range blockers(draft.View(), issue, to) {
		reasons = append(reasons, blocker.Message)
	}
	if len(reasons) > 0 {
		return checks.Refuse("%s", strings.Join(reasons, "\n"))
	}
	return stampOf(to).write(draft, issue)
}
