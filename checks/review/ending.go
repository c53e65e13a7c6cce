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
	unitInput  = "unit"
)

// Stop returns the action that ends an unfinished unit, with the input NoteInput.
func Stop(unit string) checks.Action {
	return checks.Action{
		Kind: kindReview, Argument: "stop", Verb: "stop", Title: "stopped the review of " + unit, Unjudged: true,
		Inputs: []checks.Input{{Name: NoteInput, Prompt: "Why does it end here?"}},
		Plan: func(draft *checks.Draft, values checks.Values) error {
			answer := checks.Values{ChoiceInput: stop, NoteInput: values[NoteInput]}
			return writeAnswer(draft, unit, unitQuestion, answer)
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
		const why = "%s has not ended: it is in state %s; finish it, or run `brainwatch review stop %[1]s`"
		return checks.Refuse(why, unit, w.State)
	}
	to := archiveDir + "/" + unit
	for n := 2; draft.Disk().Stat(view.Abs(to)).Exists(); n++ {
		to = fmt.Sprintf("%s/%s-%d", archiveDir, unit, n)
	}
	return errors.Join(forgetAttempts(draft, unit), draft.Move(unit, to))
}

// endings offers Stop and Archive, each with a choice of the units whose state allows it.
func endings(view checks.View) []checks.Action {
	var running, ended []checks.Choice
	for _, unit := range Units(view) {
		state := walkOf(view, unit).State
		if state.Terminal() {
			ended = append(ended, checks.Choice{Value: unit, Label: string(state)})
		} else {
			label := fmt.Sprintf("stop %s in state %s", unit, state) // the confirmation asks with it
			running = append(running, checks.Choice{Value: unit, Label: label, Confirm: true})
		}
	}
	var actions []checks.Action
	if len(running) > 0 {
		actions = append(actions, onChosenUnit(Stop, running))
	}
	if len(ended) > 0 {
		actions = append(actions, onChosenUnit(Archive, ended))
	}
	return actions
}

func onChosenUnit(actionOn func(unit string) checks.Action, units []checks.Choice) checks.Action {
	action := actionOn("a unit")
	choose := checks.Input{Name: unitInput, Prompt: "Which unit?", Required: true, Choices: units}
	action.Inputs = append([]checks.Input{choose}, action.Inputs...)
	action.Summary = func(values checks.Values) string { return actionOn(values[unitInput]).Title }
	action.Plan = func(draft *checks.Draft, values checks.Values) error {
		return actionOn(values[unitInput]).Plan(draft, values)
	}
	return action
}
