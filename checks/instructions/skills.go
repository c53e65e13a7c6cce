package instructions

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/model/instructions"
	"brainwatch/model/lazy"
)

// The Agent Skills standard's limits, in characters.
const (
	maxSkillName     = 64
	maxDescription   = 1024
	maxCompatibility = 500
)

// skillName admits the letters of any alphabet, unless they are capitals.
var skillName = lazy.Regexp(`^[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{Nd}]+(-[\p{Ll}\p{Lo}\p{Lm}\p{M}\p{Nd}]+)*$`)

var skillDescribed = checks.Rule{
	Code:     "A-20",
	Severity: checks.Warning,
	Summary:  "a skill has no description",
	Why:      "An agent chooses a skill by its description. Those that follow the standard skip one without.",
	Repair:   "Add a description that says what the skill does, and when to use it.",
	Example: checks.Example{
		File:  ".claude/skills/deploy/SKILL.md",
		Wrong: "---\nname: deploy\n---",
		Right: "---\nname: deploy\ndescription: Deploys a release. Use it once a tag is pushed.\n---",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		if file.IsSkill() && !says(file, "description") {
			const message = "the skill has no description, so agents that follow the standard skip it"
			pass.Reportf(file.LineOf("description"), message)
		}
	}),
}

var skillStandard = checks.Rule{
	Code:     "A-21",
	Severity: checks.Note,
	Summary:  "a skill's name or lengths go against the Agent Skills standard",
	Why:      "Agents load it all the same, but a validator or a registry may refuse it.",
	Repair: "Name the skill as its directory, in up to 64 lower-case letters and digits joined by single hyphens. " +
		"Keep description to 1,024 characters, and compatibility to 500.",
	Example: checks.Example{
		File:  ".claude/skills/deploy/SKILL.md",
		Wrong: "---\nname: Deploy_Release\ndescription: Deploys a release.\n---",
		Right: "---\nname: deploy\ndescription: Deploys a release.\n---",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		if !file.IsSkill() {
			return
		}
		if key, flaw := skillFlaw(file); flaw != "" {
			pass.Reportf(file.LineOf(key), "%s", flaw)
		}
	}),
}

// says reports whether a key holds more than white space.
func says(file *instructions.Document, key string) bool {
	value := file.Get(key)
	return strings.TrimSpace(value.Text) != "" || value.IsNested()
}

// skillFlaw returns the first thing that the standard forbids, with its key.
func skillFlaw(skill *instructions.Document) (key, flaw string) {
	tooLong := func(key string, limit int) string {
		if length := utf8.RuneCountInString(strings.TrimSpace(skill.Get(key).Text)); length > limit {
			return fmt.Sprintf("%s has %d characters, and the standard allows %d", key, length, limit)
		}
		return ""
	}
	name := strings.TrimSpace(skill.Name)
	switch dir, named := directoryName(skill, name); {
	case name == "":
		return "name", "the skill has no name"
	case !named:
		return "name", fmt.Sprintf("name is %q, but the skill's directory is %q", name, dir)
	case tooLong("name", maxSkillName) != "":
		return "name", tooLong("name", maxSkillName)
	case !skillName().MatchString(name):
		return "name", fmt.Sprintf("name is %q, not lower-case letters and digits joined by single hyphens", name)
	case tooLong("description", maxDescription) != "":
		return "description", tooLong("description", maxDescription)
	}
	return "compatibility", tooLong("compatibility", maxCompatibility)
}

// directoryName returns the name of a skill's directory, and whether it is this one under any of the skill's paths.
// The workspace's own name is whatever someone cloned it as, so a skill at the root may have any.
func directoryName(skill *instructions.Document, name string) (dir string, matches bool) {
	var dirs []string
	for _, place := range skill.Places {
		dirs = append(dirs, norm.NFC.String(path.Base(path.Dir(place.Path))))
	}
	return dirs[0], slices.Contains(dirs, ".") || slices.Contains(dirs, norm.NFC.String(name))
}
