package main

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/internal/sandbox"
)

func connectInProject(t *testing.T, b *sandbox.Box, dir, project string, flags ...string) client {
	server := command(b, append([]string{"mcp"}, flags...)...)
	server.Dir, server.Env = dir, append(server.Env, "CLAUDE_PROJECT_DIR="+project)
	transport := &mcp.CommandTransport{Command: server}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	b.Must(err)
	t.Cleanup(func() { _ = session.Close() })
	return client{t, session}
}

func TestMCPServesTheClientsProjectOnlyWhenStartedOutsideIt(t *testing.T) {
	t.Parallel()
	project := sandbox.New(t, "-- CLAUDE.md --\nBe brief.\n-- nested/GEMINI.md --\nBe kind.\n")
	other := sandbox.New(t, "-- AGENTS.md --\nBe quick.\n")
	link := filepath.Join(t.TempDir(), "link")
	project.Must(os.Symlink(project.Dir, link))
	const anyFile = `{"path": "new.go"}`
	loads := func(file string) string { return `"instructions":[{"path":"` + file + `","when":"always"}]` }

	elsewhere := connectInProject(t, project, other.Dir, link)
	elsewhere.call("context", anyFile, loads("CLAUDE.md"))
	elsewhere.call("context", `{"path": `+strconv.Quote(filepath.Join(link, "new", "new.go"))+`}`, loads("CLAUDE.md"))
	elsewhere.call("context", `{"path": "new.go", "agent": "codex"}`, `"instructions":[]`)
	elsewhere.call("context", `{"path": "../new.go"}`, "!outside the workspace")

	connectInProject(t, project, project.Abs("nested"), link).call("context", anyFile, loads("GEMINI.md"))
	connectInProject(t, project, other.Dir, link, "-C", ".").call("context", anyFile, loads("AGENTS.md"))
	connectInProject(t, project, other.Dir, project.Abs("gone")).call("context", anyFile, loads("AGENTS.md"))
}

func TestMCPFollowsTheBaselineThatTheConfigNames(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- CLAUDE.md --\n@./gone.md\n-- .brainwatch/config.yaml --\nbaseline: ci/known.json\n")
	c := connect(t, b)
	c.call("check", `{}`, "!--write-baseline makes the file")
	b.Write("ci/known.json", `{"version": 1, "findings": []}`)
	c.call("check", `{}`, `"total":1`)
	b.Must(command(b, "--write-baseline").Run())
	c.call("check", `{}`, `"total":0`)
	b.Write("ci/known.json", "{")
	c.call("check", `{}`, "!this is not a baseline")
	b.Write(".brainwatch/config.yaml", "version: 1\n")
	c.call("check", `{}`, `"total":1`)
}
