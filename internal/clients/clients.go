// Package clients says where each coding agent's client keeps its settings, and how it talks to a hook.
// It touches no file.
package clients

// Client is one program that runs a coding agent. Its files are named from the top of the workspace.
type Client struct {
	Name     string // as `setup` takes it
	Title    string // as its makers write it
	MCPFile  string
	HookFile string
	Event    string // fires after a tool has run; the spelling matters
	Matcher  string // the tools that edit; empty where the client ignores matchers

	PathKeys []string // members of tool_input that hold the edited path, or a list of paths or of such inputs
	PatchKey string   // the member of tool_input that holds a patch, whose file headers name the paths
	Reply    Reply

	Signs       []string // files and directories that show the client to be in use
	ServersKey  string   // the member of MCPFile that holds the servers
	Server      string   // our entry there: JSON, or the lines of a TOML table
	Hook        string   // our entry in HookFile, where MATCHER and COMMAND stand for Matcher and HookCommand
	HookVersion string   // what HookFile must declare
	AlsoLoads   string   // another client, whose hooks this one runs too
	OnNewHook   string   // what a person is told when the hook is added
}

// Reply is the shape of the JSON by which a hook adds text to the agent's turn.
type Reply int

const (
	// NestedReply is {"hookSpecificOutput": {"hookEventName": EVENT, "additionalContext": TEXT}}.
	NestedReply Reply = iota
	// FlatReply is {"additional_context": TEXT}.
	FlatReply
)

// HookCommand is what every client is told to run after an edit.
const HookCommand = "brainwatch hook"

const (
	plainServer = `{"command": "brainwatch", "args": ["mcp"]}`
	groupedHook = `{"matcher": MATCHER, "hooks": [{"type": "command", "command": COMMAND}]}`
)

// All lists the clients. The rows follow the clients' documents of 2026.
func All() []Client {
	return []Client{
		{
			Name: "claude", Title: "Claude Code",
			MCPFile: ".mcp.json", HookFile: ".claude/settings.json",
			Event: "PostToolUse", Matcher: "Edit|Write",
			PathKeys: []string{"file_path"}, Reply: NestedReply,

			Signs:      []string{".claude", ".mcp.json", "CLAUDE.md"},
			ServersKey: "mcpServers", Server: plainServer, Hook: groupedHook,
		},
		{
			Name: "codex", Title: "Codex",
			MCPFile: ".codex/config.toml", HookFile: ".codex/hooks.json",
			Event: "PostToolUse", Matcher: "Edit|Write",
			PatchKey: "command", Reply: NestedReply,

			Signs:      []string{".codex"},
			ServersKey: "mcp_servers", Server: "command = \"brainwatch\"\nargs = [\"mcp\"]", Hook: groupedHook,
			OnNewHook: "Codex asks you to approve a new hook, and does not run it until you have.",
		},
		{
			Name: "cursor", Title: "Cursor",
			MCPFile: ".cursor/mcp.json", HookFile: ".cursor/hooks.json",
			Event: "postToolUse", Matcher: "Write",
			PathKeys: []string{"file_path"}, Reply: FlatReply,

			Signs:       []string{".cursor", ".cursorrules"},
			ServersKey:  "mcpServers",
			Server:      `{"type": "stdio", "command": "brainwatch", "args": ["mcp", "-C", "${workspaceFolder}"]}`,
			Hook:        `{"matcher": MATCHER, "command": COMMAND}`,
			HookVersion: "1",
		},
		{
			Name: "gemini", Title: "Gemini CLI",
			MCPFile: ".gemini/settings.json", HookFile: ".gemini/settings.json",
			Event: "AfterTool", Matcher: "write_file|replace",
			PathKeys: []string{"file_path"}, Reply: NestedReply,

			Signs:      []string{".gemini", "GEMINI.md"},
			ServersKey: "mcpServers", Server: plainServer,
			Hook: `{"matcher": MATCHER, "hooks": [{"name": "brainwatch", "type": "command", "command": COMMAND}]}`,
		},
		{
			Name: "vscode", Title: "VS Code",
			MCPFile: ".vscode/mcp.json", HookFile: ".github/hooks/brainwatch.json",
			Event:    "PostToolUse",
			PathKeys: []string{"filePath", "files", "replacements"}, PatchKey: "input", Reply: NestedReply,

			Signs:      []string{".vscode", ".github/hooks", ".github/copilot-instructions.md"},
			ServersKey: "servers",
			Server:     `{"type": "stdio", "command": "brainwatch", "args": ["mcp"]}`,
			Hook:       `{"type": "command", "command": COMMAND}`,
			AlsoLoads:  "claude",
		},
	}
}
