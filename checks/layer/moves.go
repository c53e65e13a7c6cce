package layer

import (
	"errors"
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
	"brainwatch/model/nearest"
)

// A move is a stamp that an issue can get. It is offered from some statuses, where its pre-flight has the last word.
type move struct {
	stamp
	to   Status
	from []Status
}

var planMoves = []move{
	{started, Active, []Status{Ready, Blocked}},
	{verified, Verify, []Status{Active, Verify}},
	{completed, Done, []Status{Ready, Blocked, Active, Verify}},
}

func issueAt(view checks.View, path string) *Issue {
	document, _ := checks.Get[*layer.Document](view, path)
	return PlanOf(view).issues[document]
}

func moves(view checks.View, artifact checks.Artifact) []checks.Move {
	var offered []checks.Move
	for _, move := range planMoves {
		if issue := issueAt(view, artifact.Path); issue != nil && slices.Contains(move.from, issue.Status) && move.to != issue.Status {
			offered = append(offered, checks.Move{To: string(move.to)})
		}
	}
	return offered
}

func (m move) blockers(view checks.View, issue *Issue) []checks.Objection {
	var blockers []checks.Objection
	if m.stamp != verified && len(issue.BlockedBy) > 0 {
		blocker := checks.Objection{Rule: "dependencies_done", Message: fmt.Sprintf("%s waits for %s", issue.ID, checks.Some(issue.BlockedBy))}
		for _, need := range issue.waitsFor() {
			blocker.Offenders = append(blocker.Offenders, artifactOf(view, need.document).Mention())
		}
		blockers = append(blockers, blocker)
	}
	if m.stamp != verified && issue.milestone != nil && !issue.milestone.document.Sound() {
		message := fmt.Sprintf("%s does not parse, so nobody can tell whether it waits for another milestone", issue.milestone.document.Path)
		blockers = append(blockers, checks.Objection{Rule: "dependencies_done", Message: message})
	}
	if m.stamp == completed && len(issue.MissingEvidence) > 0 {
		message := fmt.Sprintf("%s has no evidence for %s; record it with `brainwatch plan evidence`", issue.ID, checks.Some(issue.MissingEvidence))
		blockers = append(blockers, checks.Objection{Rule: "evidence_complete", Message: message})
	}
	return blockers
}

func (m move) write(draft *checks.Draft, issue *Issue) error {
	now := dates.Format(draft.Now())
	steps := []fields.Step{fields.Set(m.key, now)}
	if PlanOf(draft.View()).sealed {
		steps = append(steps, fields.Set(m.sealKey, m.seal(issue.ID, now)))
	}
	return fields.Edit(draft, front.LenientYAML, issue.document.Path, append(steps, fields.Set("updated_at", now))...)
}

func transition(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	issue := issueAt(draft.View(), artifact.Path)
	move := planMoves[slices.IndexFunc(planMoves, func(m move) bool { return string(m.to) == request.To })]
	if blockers := move.blockers(draft.View(), issue); len(blockers) > 0 {
		return checks.Objections{Blockers: blockers}, nil
	}
	return checks.Objections{}, move.write(draft, issue)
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
		if (document.Name() == name || view.Abs(document.Path) == view.Abs(name)) && (found == nil || document.Kind == layer.Issue) {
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
	move := planMoves[slices.IndexFunc(planMoves, func(m move) bool { return m.verb == verb })]
	return checks.Action{Kind: "plan", Title: fmt.Sprintf("%s is %s", id, move.to), Plan: func(draft *checks.Draft, _ checks.Values) error {
		document, err := planned(draft.View(), id)
		if err != nil {
			return err
		}
		issue := issueAt(draft.View(), document.Path)
		switch {
		case issue == nil:
			return checks.Refuse("%s is a milestone, whose status follows from its issues", id)
		case issue.Status == Done && move.to == Done:
			return nil
		case !slices.Contains(move.from, issue.Status):
			needs := slices.DeleteFunc(slices.Clone(move.from), func(status Status) bool { return status == Blocked })
			return checks.Refuse("%s is %s, and `plan %s` needs %s", id, issue.Status, verb, checks.OneOf(needs))
		}
		for _, blocker := range move.blockers(draft.View(), issue) {
			err = errors.Join(err, checks.Refuse("%s", blocker.Message))
		}
		if err != nil {
			return checks.Refuse("%v", err)
		}
		return move.write(draft, issue)
	}}
}

// Evidence is what a person or a worker reports of a check. brainwatch runs nothing.
type Evidence struct {
	Covers, Type, Command, Result, Artifact, URL string
}

// Record returns the action that adds evidence to an issue or a milestone.
func (e Evidence) Record(id string) (checks.Action, error) {
	switch {
	case e.Covers == "" || !slices.Contains(EvidenceTypes, e.Type):
		return checks.Action{}, fmt.Errorf("evidence needs --covers NAME, and a --type of %s", checks.OneOf(EvidenceTypes))
	case (e.Command == "") == (e.Artifact == "") || e.Result != "" && e.Command == "":
		return checks.Action{}, errors.New("evidence needs either --command, perhaps with --result, or --artifact")
	}
	return checks.Action{Kind: "plan", Title: fmt.Sprintf("%s has evidence for %s", id, e.Covers), Plan: func(draft *checks.Draft, _ checks.Values) error {
		document, err := planned(draft.View(), id)
		if err != nil {
			return err
		}
		if required := document.Get("evidence_required").Texts(); !slices.Contains(required, e.Covers) {
			return checks.Refuse("%s does not require the evidence %q; it requires %q", id, e.Covers, required)
		}
		now := dates.Format(draft.Now())
		head, _ := git.ResolveCommit(draft.View().Dir(), "HEAD") // there may be none yet
		entry := slices.DeleteFunc([]front.Pair{
			{Key: "covers", Text: e.Covers}, {Key: "type", Text: e.Type}, {Key: "command", Text: e.Command}, {Key: "result", Text: e.Result},
			{Key: "artifact", Text: e.Artifact}, {Key: "url", Text: e.URL}, {Key: "commit", Text: head}, {Key: "recorded_at", Text: now},
		}, func(pair front.Pair) bool { return pair.Text == "" })
		return fields.Edit(draft, front.LenientYAML, document.Path, fields.Set("updated_at", now), func(d front.Dialect, data []byte) ([]byte, error) {
			return d.AppendMap(data, "evidence", entry)
		})
	}}, nil
}

func proposeDone(pass *checks.Pass) {
	for _, issue := range PlanOf(pass.View).Issues {
		required := issue.document.Get("evidence_required").Texts()
		if issue.Status != Active && issue.Status != Verify || len(required) == 0 || len(issue.MissingEvidence) > 0 {
			continue
		}
		proposal := checks.Proposal{
			Artifact: artifactOf(pass.View, issue.document), Request: checks.Request{To: string(Done)},
			Rule: "evidence-complete", Reason: "it has all the evidence that it requires: " + checks.Some(required),
		}
		if issue.Status == Active {
			proposal.Reason += "; but it was never verified"
			proposal.Review = []checks.Review{checks.ReviewHumanDecision}
		}
		pass.Propose(proposal)
	}
}
