package tui

import (
	"errors"
	"testing"

	"brainwatch/checks"
)

func TestTheStatusMenuAsksForWhatAMoveNeedsAndChangesOtherKeys(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", "t")
	h.see("asks: reason, trigger")
	h.keys("enter", "enter")
	h.see("Why is it parked?")
	h.keys("No: time", "enter", "enter")
	h.see(`+ parked_reason: "No: time"`)
	h.keys("a", "t", "G", "enter", "june, theo", "enter", "a", "t", "G", "k", "enter", "j", "enter", "a")
	h.WantText(limitThread, "status: parked", "assigned_to: [june, theo]", "maturity: refining")
}

func TestAnAnswerIsNotWrittenOnceItsQuestionHasChanged(t *testing.T) {
	h := demo(t)
	h.keys("7", "j", "a", "enter")
	h.Edit(".review/retry-wait/round-1/verify.json | Add it now | Drop the unit")
	h.sync()
	h.keys("enter", "a")
	h.see("this has changed since it was shown")
	if _, written := h.Files()[".review/retry-wait/answers.json"]; written {
		t.Error("the answer was written")
	}
}

func TestStoppingAUnitIsAskedTwice(t *testing.T) {
	h := demo(t)
	h.keys("7", "j", "a", "G", "enter")
	h.see("Really end the unit here?")
	h.keys("enter", "g", "enter", "enter", "a")
	h.WantText(".review/retry-wait/answers.json", `"choice": "1"`)
	h.keys("u")
	h.see("Should this unit add jitter?")
}

// openForm starts an action that writes its two inputs to a file. The first must not be "bad".
func (h *harness) openForm() {
	notBad := func(_ checks.View, value string) error {
		if value == "bad" {
			return errors.New("that is no good")
		}
		return nil
	}
	action := checks.Action{
		Kind: "note",
		Inputs: []checks.Input{
			{Name: "first", Prompt: "First?", Required: true, Check: notBad},
			{Name: "second", Prompt: "Second?"},
		},
		Plan: func(draft *checks.Draft, values checks.Values) error {
			return draft.Create("note.txt", []byte(values["first"]+" and "+values["second"]))
		},
	}
	h.send(event(form{source: "brain", root: h.Abs("project-brain"), action: action, question: "Note?"}.fillIn))
}

func TestAWrongAnswerStaysInItsPromptWithTheReason(t *testing.T) {
	h := demo(t)
	h.openForm()
	h.keys("enter")
	h.see("First?", "This needs an answer")
	h.keys("bad", "enter")
	h.see("First? bad", "that is no good")
	h.keys("ge")
	h.see("First? badge", "!no good")
	h.keys("enter", "enter", "a")
	h.WantText("project-brain/note.txt", "badge and ")
}

func TestKeysTypedDuringACheckGoToTheNextPromptOrNowhere(t *testing.T) {
	for first, want := range map[string]string{"good": "Second? (optional) a▏", "bad": "First? bad▏"} {
		h := demo(t)
		h.openForm()
		h.keys(first)
		_, check := h.Update(keyNamed("enter"))
		h.keys("a")
		h.send(check())
		h.see(want)
	}
}

func TestAFormWhoseRootIsGoneSaysSo(t *testing.T) {
	h := demo(t)
	h.openForm()
	h.Edit("rm project-brain")
	h.keys("good", "enter")
	h.see("are gone")
}
