package tui

import "testing"

func TestTheEditorIsKnownByItsNameHoweverItIsQuoted(t *testing.T) {
	for editor, want := range map[string]string{
		`"/opt/Visual Studio Code/code" --wait`: "a b.md:7",
		`'/opt/Sublime Text/subl'`:              "a b.md:7",
		`LANG=C hx`:                             "a b.md:7",
		`"/opt/code x/vim"`:                     "a b.md",
		`"unclosed`:                             "a b.md",
	} {
		if args := editorCommand(editor, "a b.md", 7).Args; args[len(args)-1] != want {
			t.Errorf("%s is run as %q, want %q at the end", editor, args, want)
		}
	}
}
