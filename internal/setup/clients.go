package setup

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"brainwatch/internal/clients"
)

// A dialect is how one client's files spell our entries. In hook, MATCHER and COMMAND stand for the table's.
type dialect struct {
	signs      []string
	serversKey string
	server     string // JSON, or the lines of a TOML table
	hook       string
	version    string // what the hook file must declare
	alsoLoads  string // another client, whose hooks this one runs too
	onNewHook  string
}

const (
	serverName  = "brainwatch"
	plainServer = `{"command": "brainwatch", "args": ["mcp"]}`
	groupedHook = `{"matcher": MATCHER, "hooks": [{"type": "command", "command": COMMAND}]}`
)

var dialects = map[string]dialect{
	"claude": {
		signs:      []string{".claude", ".mcp.json", "CLAUDE.md"},
		serversKey: "mcpServers", server: plainServer, hook: groupedHook,
	},
	"codex": {
		signs:      []string{".codex"},
		serversKey: "mcp_servers", server: "command = \"brainwatch\"\nargs = [\"mcp\"]", hook: groupedHook,
		onNewHook: "Codex asks you to approve a new hook, and does not run it until you have.",
	},
	"cursor": {
		signs:      []string{".cursor", ".cursorrules"},
		serversKey: "mcpServers",
		server:     `{"type": "stdio", "command": "brainwatch", "args": ["mcp", "-C", "${workspaceFolder}"]}`,
		hook:       `{"matcher": MATCHER, "command": COMMAND}`,
		version:    "1",
	},
	"gemini": {
		signs:      []string{".gemini", "GEMINI.md"},
		serversKey: "mcpServers", server: plainServer,
		hook: `{"matcher": MATCHER, "hooks": [{"name": "brainwatch", "type": "command", "command": COMMAND}]}`,
	},
	"vscode": {
		signs:      []string{".vscode", ".github/hooks", ".github/copilot-instructions.md"},
		serversKey: "servers",
		server:     `{"type": "stdio", "command": "brainwatch", "args": ["mcp"]}`,
		hook:       `{"type": "command", "command": COMMAND}`,
		alsoLoads:  "claude",
	},
}

// People call the program by a path, or with flags of their own; such an entry is ours all the same.
const program = `(?:^|[\s/\\"'])brainwatch(?:\.exe)?["']?`

var (
	isProgram = regexp.MustCompile(program + `$`)
	runsHook  = regexp.MustCompile(program + `\s(?:[^;&|]*\s)?hook(?:$|[\s;&|"'])`)
	runsOnce  = regexp.MustCompile(program + `\s+--once\b`)
)

func clientTarget(client clients.Client) target {
	draft := func(e *editor) error {
		if err := e.server(client); err != nil {
			return err
		}
		return e.agentHook(client)
	}
	return target{name: client.Name, signs: dialects[client.Name].signs, draft: draft}
}

func (e *editor) server(client clients.Client) error {
	dialect := dialects[client.Name]
	return e.edit(client.MCPFile, func(data []byte) ([]byte, error) {
		if path.Ext(client.MCPFile) == ".toml" {
			return addTOMLServer(data, dialect.serversKey, dialect.server)
		}
		if slices.ContainsFunc(commandsBelow(data, dialect.serversKey), isProgram.MatchString) {
			return data, nil
		}
		return addMember(data, []string{dialect.serversKey, serverName}, dialect.server)
	})
}

func (e *editor) agentHook(client clients.Client) error {
	dialect := dialects[client.Name]
	if e.hookRuns(client, runsHook) {
		return nil
	}
	for _, other := range clients.All() {
		switch {
		case !e.hookRuns(other, runsHook):
		case other.Name == dialect.alsoLoads:
			e.remarkf("%s runs the hook in %s, so it gets no second one.", client.Title, other.HookFile)
			return nil
		case dialects[other.Name].alsoLoads == client.Name:
			const twice = "%s loads %s too; take the hook out of %s, or it runs twice there."
			e.remarkf(twice, other.Title, client.HookFile, other.HookFile)
		}
	}
	if e.hookRuns(client, runsOnce) {
		e.remarkf("%s also runs `brainwatch --once` after each edit; that entry can go.", client.HookFile)
	}
	if dialect.onNewHook != "" {
		e.remarkf("%s", dialect.onNewHook)
	}
	matcher, command := fmt.Sprintf("%q", client.Matcher), fmt.Sprintf("%q", clients.HookCommand)
	entry := strings.NewReplacer("MATCHER", matcher, "COMMAND", command).Replace(dialect.hook)
	return e.edit(client.HookFile, func(data []byte) (_ []byte, err error) {
		if dialect.version != "" {
			data, err = addMember(data, []string{"version"}, dialect.version)
		}
		if err != nil {
			return nil, err
		}
		return addElement(data, []string{"hooks", client.Event}, entry)
	})
}

func (e *editor) hookRuns(client clients.Client, command *regexp.Regexp) bool {
	return slices.ContainsFunc(commandsBelow(e.text(client.HookFile), "hooks", client.Event), command.MatchString)
}
