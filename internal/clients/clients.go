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

// All lists the clients. The rows follow the clients' documents of 2026.
func All() []Client {
	return []Client{
		{
			Name: "claude", Title: "Claude Code",
			MCPFile: ".mcp.json", HookFile: ".claude/settings.json",
			Event: "PostToolUse", Matcher: "Edit|Write",
			PathKeys: []string{"file_path"}, Reply: NestedReply,
		},
		{
			Name: "codex", Title: "Codex",
			MCPFile: ".codex/config.toml", HookFile: ".codex/hooks.json",
			Event: "PostToolUse", Matcher: "Edit|Write",
			PatchKey: "command", Reply: NestedReply,
		},
		{
			Name: "cursor", Title: "Cursor",
			MCPFile: ".cursor/mcp.json", HookFile: ".cursor/hooks.json",
			Event: "postToolUse", Matcher: "Write",
			PathKeys: []string{"file_path"}, Reply: FlatReply,
		},
		{
			Name: "gemini", Title: "Gemini CLI",
			MCPFile: ".gemini/settings.json", HookFile: ".gemini/settings.json",
			Event: "AfterTool", Matcher: "write_file|replace",
			PathKeys: []string{"file_path"}, Reply: NestedReply,
		},
		{
			Name: "vscode", Title: "VS Code",
			MCPFile: ".vscode/mcp.json", HookFile: ".github/hooks/brainwatch.json",
			Event:    "PostToolUse",
			PathKeys: []string{"filePath", "files", "replacements"}, PatchKey: "input", Reply: NestedReply,
		},
	}
}
