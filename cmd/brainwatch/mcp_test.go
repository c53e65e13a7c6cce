package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/internal/sandbox"
)

type client struct {
	*testing.T
	session *mcp.ClientSession
}

func connect(t *testing.T, b *sandbox.Box, flags ...string) client {
	transport := &mcp.CommandTransport{Command: command(b, append([]string{"mcp"}, flags...)...)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil)
	b.Must(err)
	t.Cleanup(func() { _ = session.Close() })
	return client{t, session}
}

// call demands that a tool answers with a text, and as an error if that starts with "!".
func (c client) call(tool, arguments, want string) {
	c.Helper()
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	result, err := c.session.CallTool(c.Context(), params)
	if err != nil {
		c.Fatalf("%s: %v", tool, err)
	}
	want, isError := strings.CutPrefix(want, "!")
	got := result.Content[0].(*mcp.TextContent).Text
	if len(got) > 24_000 {
		c.Errorf("%s %s gave %d bytes, which a client would cut", tool, arguments, len(got))
	} else if !strings.Contains(got, want) || result.IsError != isError {
		c.Errorf("%s %s gave %s (error: %v), want %s (error: %v)", tool, arguments, got, result.IsError, want, isError)
	}
}

func TestMCPAnswersFromTheFilesAsTheyAreAndIsReadOnlyByDefault(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	c := connect(t, b)
	c.call("check", `{"limit": 2}`, `"total":14,"next_offset":2`)
	c.call("explain", `{"code": "V-07"}`, "maturity")
	c.call("threads", `{"status": "parked"}`, `"slug":"regions"`)
	c.call("search", `{"text": "weekend"}`, `"id":"retry-schedule"`)
	c.call("edges", `{"id": "lanez"}`, "!did you mean lanes")
	c.call("proposals", `{"ids": ["lanes"]}`, `"clean":true`)
	c.call("contracts_scope", `{}`, `"changed":["deliver/send.go"]`)
	c.call("context", `{"path": "deliver"}`, "ferry.rules")
	c.call("plan_next", `{}`, `{"next":"I4"}`)
	c.call("review_status", `{"unit": "retry-wait"}`, `"state":"waiting"`)
	c.call("review_prompt", `{"unit": "retry-wait", "stage": "verify"}`, `"prompt":"# Stage: verify`)
	c.call("vault_search", `{}`, `"count":0`)
	c.call("vault_search", `{"topic": "jitter"}`, `"path":"briefs/backoff.md"`)
	c.call("vault_edges", `{"id": "backoff", "direction": "incoming"}`, `"from_id":"retry-three-days"`)
	c.call("vault_check_transition", `{"id": "no-lost-events", "new_status": "closed"}`, `"allowed":false`)
	c.call("vault_reflect", `{"window_days": 0}`, "!3650")
	c.call("vault_reflect", `{}`, `"stale_arcs":[{"id":"console-refresh"`)
	c.call("vault_reindex", `{}`, `"artifact_count":13`)
	for _, maturity := range []string{"ripe", "riper", "ripest"} {
		thread := b.Read("project-brain/threads/ordering/thread.md")
		b.Write("project-brain/threads/"+maturity+"/thread.md", strings.Replace(thread, "locking", maturity, 1))
		c.call("check", `{"path": "threads/`+maturity+`"}`, `not \"`+maturity)
	}
	listed, err := c.session.ListTools(t.Context(), nil)
	b.Must(err)
	writes := func(tool *mcp.Tool) bool { return !tool.Annotations.ReadOnlyHint }
	if i := slices.IndexFunc(listed.Tools, writes); i >= 0 {
		t.Errorf("%s is listed, and it writes", listed.Tools[i].Name)
	}
}

func TestMCPAnswersAPipedScriptToItsEndPastAMalformedLine(t *testing.T) {
	t.Parallel()
	server := command(sandbox.Demo(t), "mcp", "--allow-writes")
	const (
		hello = `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}`
		park  = `{"id":"ordering","status":"parked","reason":"r","set":{"owner":"x"}}`
	)
	server.Stdin = strings.NewReader(strings.Join([]string{
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":` + hello + `}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		`not json`,
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"plan_next","arguments":{}}}`,
		`{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"transition","arguments":` + park + `}}`,
	}, "\n"))
	output, err := server.Output()
	for _, want := range []string{"-32700", `"next":"I4"`, "set is only for what it needs"} {
		if err != nil || !strings.Contains(string(output), want) {
			t.Errorf("want %s and exit 0, got %v:\n%s", want, err, output)
		}
	}
}

func TestMCPWritesWhenAllowedButNotAPersonsDecision(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Edit("rm .review/retry-wait/round-1/verify.json")
	c := connect(t, b, "--allow-writes")
	c.call("fix", `{"only": ["V-07"], "dry_run": true}`, `"applied":false`)
	c.call("fix", `{}`, "applied 6 fixes")
	c.call("rebuild_index", `{}`, `"applied":true`)
	c.call("transition", `{"id": "fixed-retries", "status": "superseded"}`, `"applied":true`)
	c.call("transition", `{"id": "retry-three-days", "status": "accepted"}`, "!a decision for a person")
	const verdict = `{"by": "x", "report": "x", "snapshotSha": "SHA", "decisions": [ALL]}`
	const verify = `{"unit": "retry-wait", "stage": "verify", "result": ` + verdict + `}`
	result := strings.Replace(verify, "SHA", b.Git("rev-parse", "--short", "HEAD"), 1)
	c.call("review_record", strings.Replace(result, "ALL", "", 1), "!r1:correctness:1, r1:quality:1")
	all := `{"sources": ["r1:correctness:1", "r1:quality:1"], "action": "reject", "severity": "nit", "evidence": "x"}`
	c.call("review_record", strings.Replace(result, "ALL", all, 1), `"ids":["r1:d1"]`)
}

func TestMCPMoveTakesReferencesAlongAndSaysWhere(t *testing.T) {
	t.Parallel()
	const tree = "project-brain/tree/delivery/"
	b := sandbox.Demo(t)
	b.Write("NOTES.md", "[Lanes]("+tree+"lanes.md)\n\n    cat "+tree+"lanes.md\n")
	c := connect(t, b, "--allow-writes")
	c.call("rebuild_index", `{}`, `"applied":true`)
	before := b.Files()
	c.call("move", `{"id": "lanes", "to": "queues", "dry_run": true}`, `"id":"queues","edits":[{"path":"NOTES.md"`)
	c.call("move", `{"id": "lanes", "to": "ordering"}`, "!ordering is taken")
	c.call("move", `{"id": "lanez", "to": "queues"}`, "!did you mean lanes")
	b.WantFiles(before)

	c.call("move", `{"id": "lanes", "to": "queues"}`, `"mentions":[{"path":"NOTES.md","line":3}]`)
	b.WantText("NOTES.md", "[Lanes]("+tree+"queues.md)")
	b.WantText(tree+"impl-spec.md", "source_leaf: queues")
	c.call("edges", `{"id": "queues"}`, "lanes-spec")

	b.Edit("mv " + tree + "queues.md " + tree + "lanes.md")
	c.call("move", `{"id": "`+tree+`queues.md", "to": "lanes"}`, `"applied":true`)
	b.WantFiles(before)
}

func TestMCPSchemasSuitEveryProviderAndWritesAreCalledDestructive(t *testing.T) {
	t.Parallel()
	c := connect(t, sandbox.Demo(t), "--allow-writes")
	listed, err := c.session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	enums := 0
	var walk func(at string, value any)
	walk = func(at string, value any) {
		schema, isSchema := value.(map[string]any)
		if !isSchema {
			return
		}
		properties, hasProperties := schema["properties"].(map[string]any)
		if name, isOne := schema["type"].(string); !isOne || name == "object" && !hasProperties {
			t.Errorf("%s needs one type, and properties if that is object: %v", at, schema)
		}
		if schema["enum"] != nil {
			enums++
		}
		for name, property := range properties {
			walk(at+"."+name, property)
		}
		walk(at+"[]", schema["items"])
		walk(at+".*", schema["additionalProperties"])
	}
	for _, tool := range listed.Tools {
		walk(tool.Name, tool.InputSchema)
		walk(tool.Name+" result", tool.OutputSchema)
		if hints := tool.Annotations; !hints.ReadOnlyHint && !*hints.DestructiveHint {
			t.Errorf("%s claims to only add", tool.Name)
		}
	}
	if enums < 7 {
		t.Errorf("%d arguments list their values, want at least 7", enums)
	}
	c.call("proposals", `{"ids": null}`, `"total"`)
	c.call("edges", `{"id": "lanes", "direction": ""}`, `"total"`)
}

func TestMCPVaultToolsAnswerAsTheOriginalServer(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	for id, body := range map[string]string{"zoo": "A zebra crossing.", "farm": "Crossing a zebra with a yak."} {
		b.Write("vault/briefs/"+id+".md", "---\nid: "+id+"\ntype: problem-brief\nrelates_to: [gone]\n---\n"+body)
	}
	c := connect(t, b)
	c.call("vault_search", `{"topic": "yak OR zeb*"}`, `"count":2`)
	c.call("vault_search", `{"topic": "zebra NOT yak"}`, `"count":1,"matches":[{"id":"zoo"`)
	c.call("vault_search", `{"topic": "\"zebra crossing\""}`, `"count":1,"matches":[{"id":"zoo"`)
	c.call("vault_search", `{"topic": "(yak OR"}`, "!no valid query: it ends where a word should follow")
	c.call("vault_search", `{"type": "problem-brief"}`, `"id":"zoo"`)
	c.call("search", `{"text": "zebra (yak"}`, `"count":0`)
	c.call("vault_edges", `{"id": "gone"}`, `"count":2,"edges":[{"from_id":"farm","to_id":"gone","kind":"relates_to"`)
	c.call("vault_edges", `{"id": "gone", "direction": "outgoing"}`, `"count":0`)
	c.call("vault_edges", `{"id": "gone", "kind": "frames"}`, `"count":0`)
	c.call("vault_edges", `{"id": "backof"}`, "!did you mean backoff")
	c.call("vault_reindex", `{}`, `"status":"rebuilt"`)
}

func TestMCPResultsStaySmallAndSayWhatIsLeftOut(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	thread := b.Read("project-brain/threads/signing-keys/thread.md")
	for i := range 120 {
		id := fmt.Sprint("copy-", i)
		b.Write("project-brain/threads/"+id+"/thread.md", strings.ReplaceAll(thread, "signing-keys", id))
	}
	c := connect(t, b, "--allow-writes")
	c.call("check", `{"limit": 500}`, "more are left out; call again with offset")
	c.call("threads", `{"limit": 500}`, "more are left out; call again with offset")
	c.call("fix", `{"dry_run": true}`, `"left_out":["diff: the last `)
}

func TestMCPCheckDoesNotPassWhatItDidNotRead(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Git("worktree", "add", "--detach", "side")
	c := connect(t, b)
	c.call("check", `{"path": "side/project-brain/threads/ordering/thread.md"}`, "!worktree of its own")
	b.Git("init", "other")
	b.Write("other/vault/SCHEMA.md", b.Read("vault/SCHEMA.md"))
	b.Write("other/vault/briefs/backoff.md", b.Read("vault/briefs/backoff.md"))
	c.call("check", `{"source": "vault"}`, `{"source":"vault","path":"other/vault","reason":`)
}
