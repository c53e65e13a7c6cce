package instructions

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/instructions"
)

var subagentLoads = checks.Rule{
	Code:     "A-22",
	Severity: checks.Error,
	Summary:  "Claude Code skips this subagent",
	Why:      "It does so in silence. A file with neither a name nor a description is documentation, and is fine.",
	Repair:   "Give it a description, and a name that holds no colon and does not start with a hyphen.",
	Example: checks.Example{
		File:  ".claude/agents/tester.md",
		Wrong: "---\nname: tester\n---",
		Right: "---\nname: tester\ndescription: Writes the missing tests.\n---",
	},
	Masks: true,
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		if len(placesOf(file, instructions.Claude, instructions.Subagent)) == 0 {
			return
		}
		if key, flaw := subagentFlaw(file); flaw != "" {
			pass.Reportf(file.LineOf(key), "%s, so Claude Code skips this subagent", flaw)
		}
	}),
}

var subagentNamesDiffer = checks.Rule{
	Code:     "A-23",
	Severity: checks.Error,
	Summary:  "two subagents under one .claude/agents/ share a name",
	Why:      "Only one of them loads, and which is not defined.",
	Repair:   "Give one of them another name, or remove it.",
	Example: checks.Example{
		File:  ".claude/agents/tester.md",
		Wrong: "---\nname: reviewer # as in reviewer.md\ndescription: Writes the missing tests.\n---",
		Right: "---\nname: tester\ndescription: Writes the missing tests.\n---",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		if !isLoadedSubagent(file) {
			return
		}
		for _, other := range checks.Find[*instructions.Document](pass.View, instructions.NameKey(file.Name)) {
			if other.Path < file.Path && isLoadedSubagent(other) && sideBySide(file, other) {
				const message = "%s is named %q too, and only one of them loads"
				pass.Reportf(file.LineOf("name"), message, other.Path, file.Name)
				return
			}
		}
	}),
}

// placesOf returns the places at which one tool takes a file for one kind.
func placesOf(file *instructions.Document, tool instructions.Tool, kind instructions.Kind) []instructions.Place {
	var places []instructions.Place
	for _, place := range file.Places {
		if place.Tool == tool && place.Kind == kind {
			places = append(places, place)
		}
	}
	return places
}

// subagentFlaw returns why Claude Code skips a file that is meant as a subagent, with the key to edit.
func subagentFlaw(file *instructions.Document) (key, flaw string) {
	switch named, described := says(file, "name"), says(file, "description"); {
	case named && !described:
		return "description", "it has a name but no description"
	case described && !named:
		return "name", "it has a description but no name"
	case strings.Contains(file.Name, ":"):
		return "name", fmt.Sprintf("the name %q holds a colon", file.Name)
	case strings.HasPrefix(file.Name, "-"):
		return "name", fmt.Sprintf("the name %q starts with a hyphen", file.Name)
	}
	return "", ""
}

func isLoadedSubagent(file *instructions.Document) bool {
	if file.Kind != instructions.Subagent || file.Fault != nil || file.Name == "" {
		return false
	}
	_, flaw := subagentFlaw(file)
	return flaw == ""
}

// sideBySide reports whether two subagents lie under the same .claude/agents/.
func sideBySide(a, b *instructions.Document) bool {
	others := placesOf(b, instructions.Claude, instructions.Subagent)
	for _, place := range placesOf(a, instructions.Claude, instructions.Subagent) {
		if slices.ContainsFunc(others, func(other instructions.Place) bool { return other.Base == place.Base }) {
			return true
		}
	}
	return false
}
