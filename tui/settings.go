package tui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/muesli/termenv"

	"brainwatch/checks"
	"brainwatch/keymap"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/nearest"
	"brainwatch/views/screen"
)

// Settings are the user's keys and theme.
type Settings struct {
	Keys    keymap.Map
	Palette screen.Palette
	Profile termenv.Profile
}

// SettingsPath is where the user's configuration is.
func SettingsPath() string {
	dir := os.Getenv("XDG_CONFIG_HOME")
	if !filepath.IsAbs(dir) {
		home, _ := os.UserHomeDir() // without one there is no configuration
		dir = filepath.Join(home, ".config")
	}
	return filepath.Join(dir, "brainwatch", "config.yaml")
}

// LoadSettings reads the user's configuration, if there is one.
func LoadSettings() (Settings, error) {
	data, err := model.ReadFile(model.RealDisk{}, SettingsPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Settings{}, err
	}
	settings, fault := parseSettings(data)
	if fault != nil {
		return settings, fmt.Errorf("%s:%d: %s", SettingsPath(), fault.Line, fault.Message)
	}
	settings.Profile = termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile()
	return settings, nil
}

func parseSettings(data []byte) (Settings, *front.Fault) {
	block := front.ParseYAML(data)
	settings := Settings{Keys: defaultKeys(), Profile: termenv.Ascii}
	theme := cmp.Or(block.Get("theme").Text, "terminal")
	known := []string{"version", "theme", "colors", "keys"}
	fault := cmp.Or(block.Fault, unknownMember(block.Value, "setting", known))
	if version := block.Get("version"); version.IsSet() && version.Text != "1" {
		fault = cmp.Or(fault, &front.Fault{Line: version.Line, Message: "this brainwatch reads version 1"})
	}
	settings.Palette = maps.Clone(screen.Palettes[theme])
	if settings.Palette == nil {
		themes := slices.Sorted(maps.Keys(screen.Palettes))
		message := fmt.Sprintf("the theme is %s, not %q", checks.OneOf(themes), theme)
		return settings, cmp.Or(fault, &front.Fault{Line: block.Get("theme").Line, Message: message})
	}
	fault = cmp.Or(fault, settings.readColours(block.Get("colors")), settings.readKeys(block.Get("keys")))
	return settings, fault
}

func unknownMember[S ~string](of front.Value, noun string, known []S) *front.Fault {
	if of.IsSet() && of.Kind != front.Map {
		message := fmt.Sprintf("%s must be a map, with one %s on each line below it", of.Key, noun)
		return &front.Fault{Line: of.Line, Message: message}
	}
	for _, member := range of.Members() {
		if !slices.Contains(known, S(member.Key)) {
			message := fmt.Sprintf("there is no %s %q%s", noun, member.Key, nearest.DidYouMean(member.Key, known))
			return &front.Fault{Line: member.Line, Message: message}
		}
	}
	return nil
}

var colour = regexp.MustCompile(`^(#[0-9a-fA-F]{6}|1?\d?\d|2[0-4]\d|25[0-5])$`)

func (s *Settings) readColours(colours front.Value) *front.Fault {
	if fault := unknownMember(colours, "colour", slices.Sorted(maps.Keys(s.Palette))); fault != nil {
		return fault
	}
	for _, member := range colours.Members() {
		if !colour.MatchString(member.Text) {
			message := member.Key + ` must be a number from 0 to 255, or "#rrggbb" in quotes`
			return &front.Fault{Line: member.Line, Message: message}
		}
		s.Palette[member.Key] = member.Text
	}
	return nil
}

func (s *Settings) readKeys(keys front.Value) *front.Fault {
	if fault := unknownMember(keys, "action", s.Keys.Actions()); fault != nil {
		return fault
	}
	for _, member := range keys.Members() {
		rebound, err := s.Keys.Rebind(keymap.Action(member.Key), member.Texts())
		if err != nil {
			return &front.Fault{Line: member.Line, Message: err.Error()}
		}
		s.Keys = rebound
	}
	s.yieldDefaults(keys)
	for _, member := range keys.Members() {
		if err := s.Keys.Clash(keymap.Action(member.Key)); err != nil {
			return &front.Fault{Line: member.Line, Message: err.Error()}
		}
	}
	return nil
}

// yieldDefaults takes the keys that the user has bound from the bindings that yield them.
func (s *Settings) yieldDefaults(configured front.Value) {
	isTaken := func(key string) bool {
		return slices.ContainsFunc(configured.Members(), func(member front.Value) bool {
			return slices.Contains(member.Texts(), key)
		})
	}
	for _, b := range allBindings() {
		if b.yields && !configured.Get(string(b.action)).IsSet() {
			at := slices.Index(s.Keys.Actions(), b.action)
			s.Keys[at].Keys = slices.DeleteFunc(s.Keys[at].Keys, isTaken)
		}
	}
}
