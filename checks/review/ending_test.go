package review_test

import (
	"errors"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
)

func TestOnlyAnUnfinishedUnitStopsAndOnlyAnEndedOneIsArchived(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	_, refused := errors.AsType[*checks.Refusal](l.act(review.Archive("u"), nil))
	want(t, "archiving an unfinished unit is refused", refused, true)
	want(t, "another choice", l.answer("unit", "continue"), "R-18")
	l.Must(l.act(review.Stop("u"), checks.Values{review.NoteInput: "Superseded."}))
	want(t, "the state", l.status().State, review.Stopped)
	want(t, "stopping again", l.codes(l.act(review.Stop("u"), nil)), "R-18")

	l.Must(l.act(review.Archive("u"), nil))
	l.WantText(".review/.archive/u/answers.json", "Superseded.")
	want(t, "the units", len(review.Units(l.w.ReviewView())), 0)
	want(t, "findings", l.findings(), "")
	ledger := l.w.State().Ledger
	_, err := l.w.Apply(workspace.Undo(ledger[len(ledger)-1].ID))
	l.Must(err)
	want(t, "the state after an undo", l.status().State, review.Stopped)
}

func TestTheRootOffersTheEndingThatFitsAndATakenNameIsNumbered(t *testing.T) {
	t.Parallel()
	l := newLoop(t, review.Start{})
	l.Write(".review/.archive/u/unit.json", "an earlier unit")
	for _, name := range []string{"review stop", "review archive"} {
		offered := review.Source().ActionsAt(l.w.ReviewView())
		if len(offered) != 1 || offered[0].Name() != name {
			t.Fatalf("the root offers %+v, want only %s", offered, name)
		}
		choose := offered[0].Inputs[0]
		l.Must(l.act(offered[0], checks.Values{choose.Name: choose.Choices[0].Value}))
	}
	l.WantText(".review/.archive/u/unit.json", "an earlier unit")
	l.WantText(".review/.archive/u-2/answers.json", `"question": "unit"`)
}
