package brain

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/brain"
	"brainwatch/model/front"
)

// settingsOf returns config.yaml, or the file that PROJECT_BRAIN_CONFIG names. It is not Present when there is none.
func settingsOf(view checks.View) front.Block {
	if other := view.Site().Getenv("PROJECT_BRAIN_CONFIG"); other != "" {
		return readYAML(view, other)
	}
	if settings, ok := checks.Get[*brain.Settings](view, brain.SettingsFile); ok {
		return settings.Block
	}
	return front.Block{}
}

func readYAML(view checks.View, path string) front.Block {
	if abs, err := filepath.Abs(expandHome(view, path)); err == nil {
		path = abs
	}
	data, err := view.Read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return front.Block{}
	case err != nil:
		return front.Block{Present: true, Fault: front.Unreadable(err)}
	}
	return front.ParseYAML(data)
}

func expandHome(view checks.View, path string) string {
	if path == "~" || strings.HasPrefix(path, "~/") {
		return cmp.Or(view.Site().Getenv("HOME"), view.Site().Getenv("USERPROFILE")) + path[1:]
	}
	return path
}

func primaryProject(view checks.View) string {
	conventions := documentAt(view, brain.ConventionsFile)
	if conventions != nil && conventions.Text("primary_project") != "" {
		return conventions.Text("primary_project")
	}
	return cmp.Or(settingsOf(view).Get("primary_project").Text, "project")
}

// Verbosity is how much verify-tree says: terse, normal or verbose.
func Verbosity(view checks.View) string {
	override := view.Site().Getenv("PROJECT_BRAIN_VERBOSITY")
	for _, level := range []string{override, settingsOf(view).Get("verbosity").Text} {
		level = strings.ToLower(level)
		if level == "terse" || level == "normal" || level == "verbose" {
			return level
		}
	}
	return "terse"
}

// aliases are the other brains that soft links can name.
type aliases struct {
	brains map[string]string
	// known is false when there is no file to define any, or one that cannot be read.
	known bool
}

func aliasesOf(view checks.View) aliases {
	return checks.Memo(view, "aliases", func(view checks.View) aliases {
		getenv := view.Site().Getenv
		home := getenv("XDG_CONFIG_HOME")
		if !filepath.IsAbs(home) {
			home = "~/.config"
		}
		registry := readYAML(view, cmp.Or(getenv("PROJECT_BRAIN_PROJECTS_YAML"), home+"/project-brain/projects.yaml"))
		settings := settingsOf(view)
		found := aliases{brains: map[string]string{}}
		found.known = (registry.Present || settings.Present) && registry.Fault == nil && settings.Fault == nil
		for _, list := range []front.Value{registry.Value, settings.Get("aliases")} {
			for _, alias := range list.Members() {
				if dir := cmp.Or(alias.Text, alias.Get("brain").Text, alias.Get("root").Text); dir != "" {
					found.brains[alias.Key] = brainIn(view, view.Abs(expandHome(view, dir)))
				}
			}
		}
		return found
	})
}

// brainIn accepts a project's directory for that of its brain.
func brainIn(view checks.View, dir string) string {
	for _, candidate := range []string{dir, filepath.Join(dir, usualName), filepath.Join(dir, oldName)} {
		if view.Stat(filepath.Join(candidate, brain.ConventionsFile)).Exists() {
			return candidate
		}
	}
	return dir
}
