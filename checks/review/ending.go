package review

import (
	"errors"
	"fmt"

	"brainwatch/checks"
)

const (
	// unitQuestion is open as long as the unit is, and nothing raises it.
	unitQuestion = "unit"
	// archiveDir is hidden, so it is no unit and nothing reads it.
	archiveDir = ".archive"
)

// Stop returns the action that ends an unfinished unit, with the input NoteInput.
func Stop(unit string) checks.Action {
	return checks.Action{
		Kind: kindReview, Argument: "stop", Verb: "stop", Title: "stopped the review of " + unit, Unjudged: true,
		Inputs: []checks.Input{{Name: NoteInput, Prompt: "Why does it end here?"}},
		Plan: func(draft *checks.Draft, values checks.Values) error {
			return writeAnswer(draft, unit, unitQuestion, checks.Values{ChoiceInput: stop, NoteInput: values[NoteInput]})
		},
	}
}

// Archive returns the action that puts away a unit that has ended, which frees its name.
func Archive(unit string) checks.Action {
	return checks.Action{
		Kind: kindReview, Argument: "archive", Verb: "archive", Title: "archived the review of " + unit, Unjudged: true,
		Plan: func(draft *checks.Draft, _ checks.Values) error { return archive(draft, unit) },
	}
}

func archive(draft *checks.Draft, unit string) error {
	view := draft.View()
	w, err := knownUnit(view, unit)
	if err != nil {
		return err
	}
	if !w.State.Terminal() {
		const why = "%s is in state %s, and only a unit that has ended is archived; `brainwatch review stop %[1]s` ends it"
		return checks.Refuse(why, unit, w.State)
	}
	to := archiveDir + "/" + unit
	for n := 2; draft.Disk().Stat(view.Abs(to)).Exists(); n++ {
		to = fmt.Sprintf("%s/%s-%d", archiveDir, unit, n)
	}
	return errors.Join(forgetAttempts(draft, unit), draft.Move(unit, to))
}

// endingsFor offers the one of Stop and Archive that a unit's state allows.
func endingsFor(_ checks.View, unit checks.Artifact) []checks.Action {
	if State(unit.Status).Terminal() {
		return []checks.Action{Archive(unit.ID)}
	}
	return []checks.Action{Stop(unit.ID)}
}
