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
	"brainwatch/model/layer/state"
)

// Evidence is what a person or a worker reports of a check. brainwatch runs nothing.
type Evidence struct {
	Covers, Type, Command, Result, Artifact, URL string
}

// Record returns the action that adds evidence to an issue or a milestone.
func (e Evidence) Record(id string) (checks.Action, error) {
	switch {
	case e.Covers == "" || !slices.Contains(EvidenceTypes, e.Type):
		types := checks.OneOf(EvidenceTypes)
		return checks.Action{}, fmt.Errorf("evidence needs --covers NAME, and a --type of %s", types)
	case (e.Command == "") == (e.Artifact == "") || e.Result != "" && e.Command == "":
		return checks.Action{}, errors.New("evidence needs either --command, perhaps with --result, or --artifact")
	}
	return checks.Action{
		Kind: "plan", Title: fmt.Sprintf("%s has evidence for %s", id, e.Covers),
		Plan: func(draft *checks.Draft, _ checks.Values) error { return e.write(draft, id) },
	}, nil
}

func (e Evidence) write(draft *checks.Draft, id string) error {
	document, err := planned(draft.View(), id)
	if err != nil {
		return err
	}
	if required := document.Get("evidence_required").Texts(); !slices.Contains(required, e.Covers) {
		return checks.Refuse("%s does not require the evidence %q; it requires %q", id, e.Covers, required)
	}
	now := dates.Format(draft.Now())
	head, _ := git.ResolveCommit(draft.View().Dir(), "HEAD") // there may be none yet
	entry := []front.Pair{
		{Key: "covers", Text: e.Covers}, {Key: "type", Text: e.Type},
		{Key: "command", Text: e.Command}, {Key: "result", Text: e.Result},
		{Key: "artifact", Text: e.Artifact}, {Key: "url", Text: e.URL},
		{Key: "commit", Text: head}, {Key: "recorded_at", Text: now},
	}
	entry = slices.DeleteFunc(entry, func(pair front.Pair) bool { return pair.Text == "" })
	add := func(d front.Dialect, data []byte) ([]byte, error) { return d.AppendMap(data, "evidence", entry) }
	if err := fields.Edit(draft, front.LenientYAML, document.Path, fields.Set("updated_at", now), add); err != nil {
		return err
	}
	return appendEventIfKept(draft, state.PlanEvidence{Issue: document.Name(), Covers: e.Covers, Type: e.Type})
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
