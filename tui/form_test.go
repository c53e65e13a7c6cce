package tui

import (
	"errors"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
)

const noteFile = "project-brain/note.txt"

// openForm starts an action that writes its inputs to a file, with bars between them.
func (h *harness) openForm(inputs ...checks.Input) {
	write := func(draft *checks.Draft, values checks.Values) error {
		text := ""
		for _, input := range inputs {
			text += values[input.Name] + "|"
		}
		if values["first"] == "taken" {
			return errors.New(`"taken" is in use`)
		}
		return draft.Write("note.txt", []byte(text))
	}
	action := checks.Action{Kind: "note", Inputs: inputs, Plan: write}
	h.send(event(form{source: "brain", root: h.Abs("project-brain"), action: action, question: "Note?"}.fillIn))
}

func notBad(_ checks.View, value string) error {
	if value == "bad" {
		return errors.New("that is no good")
	}
	return nil
}

var (
	firstInput  = checks.Input{Name: "first", Prompt: "First?", Required: true, Check: notBad}
	secondInput = checks.Input{Name: "second", Prompt: "Second?"}
)

func TestTheStatusMenuAsksForWhatAMoveNeedsAndChangesOtherKeys(t *testing.T) {
	h := demo(t)
	h.keys("2", "/payload", "enter", "t")
	h.see("asks: reason, trigger")
	h.keys("enter")
	h.see("Why is it parked?", "trigger")
	h.keys("No: time")
	h.see(`+ parked_reason: "No: time"`)
	h.keys("ctrl+s", ":set assigned", "enter", "june, theo", "enter", ":set maturity", "enter", "down", "enter")
	h.WantText(limitThread, "status: parked", "assigned_to: [june, theo]", "maturity: refining")
}

func TestAnAnswerIsNotWrittenOnceItsQuestionHasChanged(t *testing.T) {
	h := demo(t)
	h.keys("7", "j", "a", "enter", "my note")
	h.Edit(".review/retry-wait/round-1/verify.json | Add it now | Drop the unit")
	h.sync()
	h.keys("enter")
	h.see("changed since", "my note")
	if _, written := h.Files()[".review/retry-wait/answers.json"]; written {
		t.Error("the answer was written")
	}
}

func TestStoppingAUnitIsAskedTwice(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("7", "j", "a", "s", "ctrl+s")
	h.see("Really end the unit here?")
	h.keys("enter")
	h.WantFiles(before)
	h.keys("ctrl+s", "y")
	h.WantText(".review/retry-wait/answers.json", `"choice": "stop"`)
	h.keys("u")
	h.see("Should this unit add jitter?")
}

func TestEachFieldIsCheckedAsItIsTypedAndOneCanGoBack(t *testing.T) {
	h := demo(t)
	h.openForm(firstInput, secondInput)
	h.see("First?", "Second?", "!This needs an answer")
	h.keys("enter", "two", "enter")
	h.see("▸ first", "This needs an answer")
	h.keys("bad")
	h.see("✖ that is no good")
	h.keys("enter", "shift+tab", "ge")
	h.see("!no good", "+ badge|two|")
	h.keys("ctrl+s")
	h.WantText(noteFile, "badge|two|")
}

func TestARefusalIsShownAtTheFieldThatItQuotes(t *testing.T) {
	h := demo(t)
	h.openForm(firstInput, secondInput)
	h.keys("taken", "enter", "kept", "enter")
	h.see("▸ first", "taken▏", `✖ "taken" is in use`, "kept")
}

func TestAFormWritesOnlyTheDiffOnTheScreen(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.openForm(firstInput)
	h.keys("seen")
	_, check := h.Update(keyNamed(" and unseen"))
	h.keys("enter")
	h.WantFiles(before)
	h.send(check())
	h.keys("enter")
	h.WantText(noteFile, "seen and unseen|")
}

func TestAFormKeepsItsTextWhenAFileChangesUnderIt(t *testing.T) {
	h := demo(t)
	h.openForm(firstInput)
	h.keys("mine")
	h.Write(noteFile, "theirs")
	h.keys("enter")
	h.see("mine▏", "nothing was written", "- theirs")
	h.send(keyNamed("enter")) // too soon to have seen the new diff
	h.WantText(noteFile, "theirs")
	h.keys("enter")
	h.WantText(noteFile, "mine|")
}

func TestAFormWhoseRootIsGoneSaysSo(t *testing.T) {
	h := demo(t)
	h.openForm(firstInput)
	h.Edit("rm project-brain")
	h.keys("good", "enter")
	h.see("good▏", "are gone")
}

func TestAnArtifactIsPickedByItsTitle(t *testing.T) {
	h := demo(t)
	h.openForm(checks.Input{Name: "on", Type: checks.AsArtifact, Of: []string{"thread"}}, secondInput)
	h.see("○ How long do we")
	h.keys("hwlngretry")
	h.see("● How long do we", "+ retry-schedule||")
	h.keys("enter", "shift+tab", ", a limit", "ctrl+s")
	h.WantText(noteFile, "retry-schedule, payload-limits||")
}

func TestASuggestionCanBePickedAndAmended(t *testing.T) {
	h := demo(t)
	suggest := func(_ checks.View, values checks.Values) []string { return []string{"other", values["first"] + "/x"} }
	h.openForm(firstInput, checks.Input{Name: "second", Suggest: suggest})
	h.keys("one", "enter", "down", "down", "y", "enter")
	h.WantText(noteFile, "one|one/xy|")
}

func TestATextTakesLinesAndIsNotThrownAwayByOneKey(t *testing.T) {
	h := demo(t)
	h.openForm(checks.Input{Name: "body", Type: checks.AsText})
	h.keys("one", "ctrl+j")
	h.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("two\r\nthree"), Paste: true})
	h.keys("esc")
	h.see("Throw away", "three▏")
	h.keys("esc", "enter")
	h.WantText(noteFile, "one\ntwo\nthree|")
}
