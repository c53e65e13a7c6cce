package instructions

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/instructions"
)

// A mixUp is a key that one tool reads, with the keys that other tools have for the same thing.
type mixUp struct {
	tool    instructions.Tool
	kind    instructions.Kind
	own     string
	foreign []string
	effect  string
}

var mixUps = []mixUp{
	{
		tool: instructions.Claude, kind: instructions.Rule, own: "paths", foreign: []string{"globs", "applyTo"},
		effect: "Claude Code loads this rule always",
	},
	{
		tool: instructions.Copilot, kind: instructions.Rule, own: "applyTo", foreign: []string{"paths", "globs"},
		effect: "Copilot does not apply this rule by path",
	},
	{
		tool: instructions.Claude, kind: instructions.Subagent, own: "tools",
		foreign: []string{"allowed-tools", "allowed_tools", "allowedTools"},
		effect:  "Claude Code gives this subagent every tool",
	},
}

var ownKeysUsed = checks.Rule{
	Code:     "A-24",
	Severity: checks.Warning,
	Summary:  "another tool's key stands where this tool's own is absent",
	Why:      "The key is ignored: the rule loads always or never, or the subagent gets every tool.",
	Repair:   "Use paths in a Claude rule, applyTo in a Copilot rule, and tools in a subagent.",
	Example: checks.Example{
		File:  ".claude/rules/notes.md",
		Wrong: "---\nglobs: \"**/*.md\"\n---",
		Right: "---\npaths: \"**/*.md\"\n---",
	},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		for _, mixUp := range mixUps {
			if key, found := mixUp.in(file); found {
				pass.Reportf(key.Line, "%s is ignored here, so %s", key.Key, mixUp.effect).
					About(mixUp.own).Hint("Call the key %s.", mixUp.own)
			}
		}
	}),
}

// in returns the first foreign key that says anything.
func (m mixUp) in(file *instructions.Document) (front.Value, bool) {
	if file.Front.Has(m.own) || len(placesOf(file, m.tool, m.kind)) == 0 {
		return front.Value{}, false
	}
	for _, member := range file.Front.Members() {
		if slices.Contains(m.foreign, member.Key) && member.IsSet() {
			return member, true
		}
	}
	return front.Value{}, false
}
