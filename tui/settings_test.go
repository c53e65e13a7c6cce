package tui

import (
	"path/filepath"
	"strings"
	"testing"

	"brainwatch/keymap"
)

func TestSettingsRebindKeysAndNameAClash(t *testing.T) {
	const config = "theme: light\ncolors:\n  accent: '#112233'\nkeys:\n  apply: [x, ctrl+a]\n  decline: a\n"
	settings, fault := parseSettings([]byte(config))
	if fault != nil || settings.Keys.Lookup("a") != keymap.Decline || settings.Palette["accent"] != "#112233" {
		t.Errorf("got %+v, %v", settings, fault)
	}
	for text, want := range map[string]string{
		"keys:\n  apply: d\n":     `line 2: the key "d" is bound to both apply and decline`,
		"keys:\n  aply: x\n":      "did you mean apply?",
		"keys:\n  quit: ctrl+c\n": "not a key",
		"theme: blue\n":           `not "blue"`,
		"them: dark\n":            "did you mean theme?",
		"colors:\n  error: red\n": "0 to 255",
	} {
		if _, fault := parseSettings([]byte(text)); fault == nil || !strings.Contains(fault.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, fault, want)
		}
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

func TestARelativeConfigHomeIsIgnored(t *testing.T) {
	home, other := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for value, dir := range map[string]string{"conf": filepath.Join(home, ".config"), other: other} {
		t.Setenv("XDG_CONFIG_HOME", value)
		if got, want := SettingsPath(), filepath.Join(dir, "brainwatch", "config.yaml"); got != want {
			t.Errorf("with %s the settings are at %s, want %s", value, got, want)
		}
	}
}

func TestANewDefaultKeyYieldsToTheUsersOwn(t *testing.T) {
	settings, fault := parseSettings([]byte("keys:\n  mark: [space, m]\n"))
	if fault != nil || settings.Keys.Lookup("m") != keymap.Mark || settings.Keys.Key(keymap.Move) != "" {
		t.Errorf("got %v, %v", settings.Keys, fault)
	}
	if _, fault := parseSettings([]byte("keys:\n  mark: m\n  move: m\n")); fault == nil {
		t.Error("two actions that the user gave one key do not clash")
	}
}
