package instructions

// This file is all that brainwatch assumes about which agent loads what. It follows
// other people's products, as they were in August 2026, and so holds data alone.

import "brainwatch/model/instructions"

// An agent is one row of the table.
type agent struct {
	name, title string
	// places are where it looks in each directory from the root down to a path, in its order.
	places []place
	// onePerDirectory takes only the first place whose file is not empty.
	onePerDirectory bool
	// hops is how many imports in a row it follows.
	hops int
	// largestFile, if set, is the size above which it skips a file.
	largestFile int
	// budget, if set, is how many bytes it takes of all files together.
	budget *int
	// settings, if set, is the file in which a workspace changes this row.
	settings settingsFile
}

// A place is where an agent looks, from a directory: at one file, or at all of a kind in a tool's directory.
type place struct {
	file string
	tool instructions.Tool
	kind instructions.Kind

	rootOnly bool
	// imports is set where the agent follows the file's imports.
	imports bool
	// onDemand files wait to be asked for, unless they are rules with globs.
	onDemand bool
	// alwaysApply is set where the key of that name outweighs globs and onDemand.
	alwaysApply bool
}

var agents = []agent{
	{
		name: "claude", title: "Claude Code", hops: 4, largestFile: 4 << 20,
		places: []place{
			{file: "CLAUDE.md", imports: true},
			{file: ".claude/CLAUDE.md", imports: true, rootOnly: true},
			{tool: ".claude", kind: instructions.Rule},
			{file: "CLAUDE.local.md", imports: true},
			{tool: ".claude", kind: instructions.Skill, onDemand: true},
			{tool: ".claude", kind: instructions.Subagent, onDemand: true},
			{tool: ".claude", kind: instructions.Command, onDemand: true},
		},
	},
	{
		name: "codex", title: "Codex", onePerDirectory: true, budget: new(32 << 10),
		settings: settingsFile{".codex/config.toml", applyCodexSettings},
		places: []place{
			{file: "AGENTS.override.md"},
			{file: "AGENTS.md"},
			{tool: ".agents", kind: instructions.Skill, onDemand: true},
		},
	},
	{
		name: "gemini", title: "Gemini", hops: 5,
		settings: settingsFile{instructions.GeminiSettings, applyGeminiSettings},
		places: []place{
			{file: "GEMINI.md", imports: true},
			{tool: ".gemini", kind: instructions.Skill, onDemand: true},
			{tool: ".agents", kind: instructions.Skill, onDemand: true},
		},
	},
	{
		name: "copilot", title: "Copilot",
		places: []place{
			{file: ".github/copilot-instructions.md", rootOnly: true},
			{file: "AGENTS.md", rootOnly: true},
			{file: "CLAUDE.md", rootOnly: true},
			{tool: ".github", kind: instructions.Rule, rootOnly: true, onDemand: true},
		},
	},
	{
		name: "cursor", title: "Cursor",
		places: []place{
			{file: "AGENTS.md"},
			{tool: ".cursor", kind: instructions.Rule, alwaysApply: true, onDemand: true},
			{file: ".cursorrules", rootOnly: true},
		},
	},
}
