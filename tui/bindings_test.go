package tui

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/internal/sandbox"
	"brainwatch/keymap"
	"brainwatch/model/markdown"
)

func TestTheFooterOffersApplyingAllOnlyWhileSomethingIsClean(t *testing.T) {
	h := demo(t)
	for _, pane := range []string{"1", "4"} {
		h.keys(pane)
		h.see("A all")
		h.keys("A", "a")
		h.see("!A all")
	}
}

func TestAKeyThatCannotBeUsedSaysWhyAndIsNotInTheFooter(t *testing.T) {
	for _, c := range []struct{ before, key, reason string }{
		{"2", "a", "There is nothing to apply here"},
		{"2", "A", "Only fixes and proposals"},
		{"A a", "A", "Nothing here can be applied without a person"},
		{"1", "d", "Only a proposal can be declined"},
		{"2", "space", "Only findings and proposals"},
		{"5", "t", "This row is no artifact"},
		{"5", "n", "This row is no artifact"},
		{"5", "m", "This row is no artifact"},
		{"2 /implicated enter n /send.go enter", "m", "cannot be moved"},
		{"1", "u", "written nothing to undo"},
		{"?", "e", "This row has no file"},
		{"?", "y", "This row has no file"},
		{"?", "/", "This page has no list"},
		{"4", "s", "only one order"},
		{"/zzzzqq enter", "enter", "No row is selected"},
	} {
		h := demo(t)
		h.keys(strings.Fields(c.before)...)
		h.keys(c.key)
		h.see(c.reason)
		if strings.Contains(h.footer(), " "+c.key+" ") {
			t.Errorf("after %s the footer offers %s: %s", c.before, c.key, h.footer())
		}
		h.keys("j")
		if strings.Contains(h.statusLine(), c.reason) {
			t.Errorf("%q outlives its row", c.reason)
		}
	}
}

func TestNoKeyNeedsARowThatIsNotThere(t *testing.T) {
	h := demo(t)
	before := h.Files()
	for _, pane := range []string{"1", "4"} {
		h.keys(pane, "/zzzzqq", "enter")
		for _, b := range h.bindings {
			if b.action != keymap.Back {
				h.keys(pane)
				h.send(event(func(d *dashboard) tea.Cmd { return d.do(b.action) }))
				h.View()
				h.prompt = nil
			}
		}
	}
	h.WantFiles(before)
}

func TestTheHelpSaysWhichKeysAreUnavailableWhereItWasOpened(t *testing.T) {
	h := demo(t)
	h.keys("4", "?", "G")
	h.see("Not available here", "This list has only one order", "!Only a proposal")
}

func TestDefaultKeysDoNotClashAndTheReleasedOnesStay(t *testing.T) {
	keys := defaultKeys()
	for _, action := range keys.Actions() {
		if err := keys.Clash(action); err != nil {
			t.Error(err)
		}
	}
	for _, released := range keymap.Default() { //nolint:staticcheck // it is the record of what was released
		for _, key := range released.Keys {
			if got := keys.Lookup(key); got != released.Action {
				t.Errorf("%s does %q, want %s", key, got, released.Action)
			}
		}
	}
}

const keysIntroduction = "<!-- Written by `make generate`. -->" + `
# Keys

The action is the name under which [your configuration](dashboard.md#keys-and-theme) gives it other keys.
A key that cannot be used on the selected row says why when it is pressed.
`

func TestGeneratedKeys(t *testing.T) {
	page := keysIntroduction
	for _, group := range groups() {
		page += "\n## " + group.title + "\n\n| keys | what they do | action |\n| --- | --- | --- |\n"
		for _, b := range group.bindings {
			keys := strings.ReplaceAll(b.keys, " ", "` `")
			page += fmt.Sprintf("| `%s` | %s | `%s` |\n", keys, markdown.Cell(b.help), b.action)
		}
	}
	sandbox.Golden(t, "../docs/keys.md", page)
}
