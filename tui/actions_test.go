package tui

import "testing"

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
