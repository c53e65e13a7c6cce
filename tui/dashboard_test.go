package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/internal/sandbox"
	"brainwatch/keymap"
)

const (
	keysThread  = "project-brain/threads/signing-keys/thread.md"
	limitThread = "project-brain/threads/payload-limits/thread.md"
)

func demo(t *testing.T) *harness { return start(t, sandbox.Demo(t), 120, 35) }

func TestTheSelectionStaysOnItsItemAndANewFindingIsMarked(t *testing.T) {
	h := demo(t)
	h.keys("j", "j", "j")
	h.Edit("project-brain/threads/ordering/thread.md | locking | ripe")
	h.sync()
	h.see("▸ ✖ V-07 status is \"in-review\"", "new")
}

func TestWriteKeysRestWhenTheSelectedItemVanishesOrItsDiffChanges(t *testing.T) {
	for _, edit := range []string{keysThread + " | exploring | locking", keysThread + " | the spike | the trial"} {
		h := demo(t)
		h.keys("j", "j", "j")
		h.Edit(edit)
		h.sync()
		before := h.Files()
		h.send(keyNamed("a"))
		h.see("has just changed")
		h.WantFiles(before)
	}
}

func TestAFileThatChangedBehindThePreviewIsNotWritten(t *testing.T) {
	h := demo(t)
	h.keys("j", "j", "j")
	h.Edit(keysThread + " | the spike | the trial")
	h.keys("a")
	h.see("changed since the preview", "+ maturity: locking   # since the trial")
	h.WantText(keysThread, "maturity: exploring")
}

func TestPastedTextIsNeverKeys(t *testing.T) {
	h := demo(t)
	h.keys("j")
	before := h.Files()
	h.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("a"), Paste: true})
	h.keys("aaa")
	h.WantFiles(before)
}

func TestApplyingAllShowsASummaryAndOneUndoTakesItBack(t *testing.T) {
	h := demo(t)
	before := h.Files()
	h.keys("A")
	h.see("Apply these fixes?", "V-07")
	h.WantFiles(before)
	h.keys("a")
	h.see("applied 6 fixes · u undoes it", "✖ 1 ")
	h.keys("u")
	h.WantFiles(before)
}

func TestTheFooterOffersApplyingAllOnlyWhileSomethingIsClean(t *testing.T) {
	h := demo(t)
	for _, pane := range []string{"1", "4"} {
		h.keys(pane)
		h.see("A all")
		h.keys("A", "a")
		h.see("!A all")
	}
}

func TestTheDetailHasTheTagsThatANarrowListDrops(t *testing.T) {
	h := demo(t)
	h.keys("2", "G", "k")
	h.see("implicated · 1 annotation", "reality")
}

func TestApplyingAllIsOffDuringAMerge(t *testing.T) {
	h := demo(t)
	h.Write(".git/MERGE_HEAD", h.Git("rev-parse", "HEAD"))
	h.keys("4", "A")
	h.see("merge in progress", "Applying all is off")
}

func TestMarkedProposalsAreDeclinedTogetherAndApplyingOneNeverCascades(t *testing.T) {
	h := demo(t)
	h.keys("4", "j", "space", "space", "d", "later", "enter")
	h.see("declined 2 proposals", "Declined")
	h.keys("g", "a", "6")
	h.see("I3 Move spent", "READY")
	h.WantText(".ai/repo/project/issues/I3.yaml", "!started_at")
}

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

func TestWithEverySourceGoneNothingIsCalledClean(t *testing.T) {
	h := demo(t)
	h.Edit("rm project-brain", "rm vault", "rm deliver", "rm .ai", "rm .review")
	h.sync()
	h.see("There is nothing to check", "!clean", "!proposals")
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

func TestTheGraphShowsTheCodeThatEnforcesARecord(t *testing.T) {
	h := demo(t)
	h.keys("2", "/implicated", "enter", "n", "/send.go enforces", "enter")
	h.see("▸ 3 │ // invariant", "func send(")
	if selected := h.current().selected(); selected.line != 3 || selected.file != h.Abs("deliver/send.go") {
		t.Errorf("the editor would open %s:%d", selected.file, selected.line)
	}
}

func TestHistoryListsEditsAndUndoesAnyEntry(t *testing.T) {
	h := demo(t)
	h.keys("j", "a", "H")
	h.see("On disk", "deliver/send.go", "In the ledger")
	h.keys("G", "a")
	h.WantText("deliver/send.go", "every delivery")
}

func TestTheMouseClicksTabsAndRowsAndScrolls(t *testing.T) {
	h := demo(t)
	click := func(button tea.MouseButton, x, y int) {
		h.send(tea.MouseMsg{X: x, Y: y, Button: button, Action: tea.MouseActionPress})
	}
	click(tea.MouseButtonLeft, 22, tabsLine)
	click(tea.MouseButtonLeft, 10, 5)
	h.see("[2 Threads", "▸ Do receivers")
	click(tea.MouseButtonWheelDown, 10, 5)
	h.see("▸ A limit")
}

func TestSettingsRebindKeysAndNameAClash(t *testing.T) {
	settings, fault := parseSettings([]byte("theme: light\ncolors:\n  accent: '#112233'\nkeys:\n  apply: [x, ctrl+a]\n  decline: a\n"))
	if fault != nil || settings.Keys.Lookup("a") != keymap.Decline || settings.Palette["accent"] != "#112233" {
		t.Errorf("got %+v, %v", settings, fault)
	}
	for text, want := range map[string]string{
		"keys:\n  apply: d\n": `line 2: the key "d" is bound to both apply and decline`, "keys:\n  aply: x\n": "did you mean apply?",
		"keys:\n  quit: ctrl+c\n": "not a key", "theme: blue\n": `not "blue"`, "them: dark\n": "did you mean theme?", "colors:\n  error: red\n": "0 to 255",
	} {
		if _, fault := parseSettings([]byte(text)); fault == nil || !strings.Contains(fault.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, fault, want)
		}
	}
}

// BenchmarkKeyToFrame times Update and View alone. Matching and the detail run off the loop, and follow in a later frame.
func BenchmarkKeyToFrame(b *testing.B) {
	box := sandbox.New(b, "-- project-brain/CONVENTIONS.md --\n---\n---\n")
	for i := range 10_000 {
		box.Write(fmt.Sprintf("project-brain/threads/t%d/thread.md", i), "---\nid: the-id\n---\n")
	}
	for name, keys := range map[string][]string{"listed": nil, "filtered": {"/owner", "enter"}, "typing": {"/"}} {
		h := start(b, box, 200, 55)
		h.keys(keys...)
		h.see("✖ 50000")
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				h.Update(keyNamed([]string{"j", "j", "k"}[i%3]))
				h.View()
			}
		})
	}
}

func FuzzAFaultInTheSettingsHasALine(f *testing.F) {
	f.Add("version: 1\ntheme: dark\ncolors: {accent: 4}\nkeys:\n  apply: [a, ctrl+s]\n")
	f.Fuzz(func(t *testing.T, text string) {
		if _, fault := parseSettings([]byte(text)); fault != nil && (fault.Line < 1 || fault.Message == "") {
			t.Fatalf("%q gives %+v", text, fault)
		}
	})
}
