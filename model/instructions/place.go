// Package instructions reads the files that coding agents load: memory files, rules, skills, subagents and commands.
// Its root is the workspace. It judges nothing.
package instructions

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// Kind is what a file is, by its place.
type Kind string

// The kinds of file.
const (
	Memory   Kind = "memory"
	Rule     Kind = "rule"
	Skill    Kind = "skill"
	Subagent Kind = "subagent"
	Command  Kind = "command"
	// Shipped is a skill for other projects: a SKILL.md outside every tool's skills directory.
	Shipped Kind = "shipped"

	// Imported is a file that is read only because another imports it.
	Imported Kind = "imported"
	// Misnamed is a .md among Copilot's rules that Copilot does not load.
	Misnamed Kind = "misnamed"
	// BrokenLink is a symbolic link to nothing, where an agent looks for instructions.
	BrokenLink Kind = "broken link"
)

// Listed reports whether agents look for files of this kind. The other kinds are no artifacts.
func (k Kind) Listed() bool { return k != "" && k != Imported && k != Misnamed && k != BrokenLink }

// A Tool is the name of a tool's directory, such as ".claude".
type Tool string

// The tools whose directories hold more than skills.
const (
	Claude  Tool = ".claude"
	Cursor  Tool = ".cursor"
	Copilot Tool = ".github"
)

// The names and endings that have a meaning.
const (
	SkillFile         = "SKILL.md"
	CopilotRuleSuffix = ".instructions.md"
	copilotMemory     = ".github/copilot-instructions.md"
	copilotRules      = ".github/instructions"
	copilotAgents     = ".github/agents"
)

var memoryNames = []string{
	"AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", ".cursorrules",
}

// A Place is a path at which an agent looks, and what it takes the file there for.
type Place struct {
	Path string
	Kind Kind
	// Tool is empty for a memory file that is found by its name, and for a shipped skill.
	Tool Tool
	// Base is the directory that holds the tool's. Without a tool it is the file's own.
	Base string
}

// A shelf is a directory of a tool, whose files at any depth are of one kind.
type shelf struct {
	tool      Tool
	name      string
	extension string
	kind      Kind
}

var shelves = []shelf{
	{Claude, "rules", ".md", Rule},
	{Cursor, "rules", ".mdc", Rule},
	{Claude, "agents", ".md", Subagent},
	{Claude, "commands", ".md", Command},
}

// placeOf judges a file by its path alone. The Kind is empty where no agent looks.
func placeOf(at string, geminiNames []string) Place {
	name := at[strings.LastIndexByte(at, '/')+1:]
	switch {
	case slices.Contains(memoryNames, name), slices.Contains(geminiNames, name):
		return Place{Path: at, Kind: Memory, Base: path.Dir(at)}
	case !strings.HasSuffix(name, ".md") && !strings.HasSuffix(name, ".mdc"):
		return Place{}
	case name == SkillFile:
		return skillPlace(at)
	}
	if kind := copilotKind(at); kind != "" {
		return Place{Path: at, Kind: kind, Tool: Copilot, Base: "."}
	}
	for dir := range toolDirectories(at) {
		for _, shelf := range shelves {
			if dir.tool == shelf.tool && dir.shelf == shelf.name && strings.HasSuffix(name, shelf.extension) {
				return Place{Path: at, Kind: shelf.kind, Tool: dir.tool, Base: dir.base}
			}
		}
	}
	return Place{}
}

func skillPlace(at string) Place {
	for dir := range toolDirectories(at) {
		if dir.shelf == "skills" {
			return Place{Path: at, Kind: Skill, Tool: dir.tool, Base: dir.base}
		}
	}
	return Place{Path: at, Kind: Shipped, Base: path.Dir(at)}
}

func copilotKind(at string) Kind {
	switch {
	case !strings.HasPrefix(at, ".github/") || !strings.HasSuffix(at, ".md"):
		return ""
	case at == copilotMemory:
		return Memory
	case path.Dir(at) == copilotAgents:
		return Subagent
	case !strings.HasPrefix(at, copilotRules+"/"):
		return ""
	case strings.HasSuffix(at, CopilotRuleSuffix):
		return Rule
	}
	return Misnamed
}

// A toolDirectory cuts a path at a hidden directory: base/tool/shelf/rest. The last two may be empty.
type toolDirectory struct {
	base        string
	tool        Tool
	shelf, rest string
}

// toolDirectories yields each way to cut a path, the innermost first.
func toolDirectories(at string) iter.Seq[toolDirectory] {
	return func(yield func(toolDirectory) bool) {
		for i := len(at) - 1; i >= 0; i-- {
			if at[i] != '.' || i > 0 && at[i-1] != '/' {
				continue
			}
			tool, below, _ := strings.Cut(at[i:], "/")
			shelf, rest, _ := strings.Cut(below, "/")
			if !yield(toolDirectory{base: path.Clean(at[:i]), tool: Tool(tool), shelf: shelf, rest: rest}) {
				return
			}
		}
	}
}

// skillTools are the hidden directories that are known to be a tool's even when nothing can be seen in them.
var skillTools = []Tool{Claude, Cursor, ".agents", ".gemini", ".codex"}

// isAgentDirectory reports whether agents look into a directory of this path: a tool's, a shelf of it, or a skill's.
func isAgentDirectory(at string) bool {
	if at == string(Copilot) || at == copilotRules || at == copilotAgents {
		return true
	}
	for dir := range toolDirectories(at) {
		isShelf := func(s shelf) bool { return s.tool == dir.tool && s.name == dir.shelf }
		switch {
		case dir.shelf == "" && slices.Contains(skillTools, dir.tool):
			return true
		case dir.shelf == "skills" && !strings.Contains(dir.rest, "/") && !isFileName(dir.rest):
			return true
		case dir.rest == "" && slices.ContainsFunc(shelves, isShelf):
			return true
		}
	}
	return false
}

// isFileName tells a README.md beside the skills from a skill such as next.js or pdf-1.2.
func isFileName(name string) bool {
	return slices.Contains([]string{".md", ".txt", ".json", ".yaml", ".yml", ".sh"}, path.Ext(name))
}
