package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"brainwatch/internal/editor"
	"brainwatch/internal/sandbox"
)

func wantRPCCode(t *testing.T, err error, want jsonrpc2.Code) {
	t.Helper()
	if got, ok := errors.AsType[*jsonrpc2.Error](err); !ok || got.Code != want {
		t.Errorf("got %v, want an error with the code %d", err, want)
	}
}

func TestLSPKeepsToTheOrderOfASession(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	empty := json.RawMessage("{}")
	e := launchServer(t, b)
	wantRPCCode(t, e.Try(protocol.MethodTextDocumentCodeAction, empty, nil), jsonrpc2.ServerNotInitialized)
	e.OpenWith("AGENTS.md", "too early")
	e.Initialize(editor.Plain)
	wantRPCCode(t, e.Try(protocol.MethodInitialize, empty, nil), jsonrpc2.InvalidRequest)
	e.Call(protocol.MethodShutdown, json.RawMessage(nil), nil)
	wantRPCCode(t, e.Try(protocol.MethodTextDocumentCodeAction, empty, nil), jsonrpc2.InvalidRequest)
	e.Notify(protocol.MethodExit, json.RawMessage(nil))
	if err := e.Close(); err != nil {
		t.Errorf("after a shutdown, exit gave %v", err)
	}

	e = launchServer(t, b)
	e.Notify(protocol.MethodExit, json.RawMessage(nil))
	if got := exitStatus(e.Close()); got != 1 {
		t.Errorf("without a shutdown, exit gave the status %d, want 1", got)
	}
}

func TestLSPOutlivesWhatItCannotRead(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRecords)
	e := openEditor(t, b, editor.Capable)
	bodies := []string{"", "{", "not JSON", "[]", "7", `{"jsonrpc": "2.0"}`, "\xff\xfe"}
	for _, body := range bodies {
		e.Send(body)
	}
	e.Write("stray words\r\n\r\nContent-Length: many\r\n\r\nContent-Length: 99999999999999\r\n\r\n{}")
	e.Write("Content-Length: 2\r\n\r\n{\"longer than it says\": true}")
	wantRPCCode(t, e.Try("no/such", json.RawMessage("{}"), nil), jsonrpc2.MethodNotFound)
	if len(e.Faults) != len(bodies)+1 {
		t.Errorf("got the errors %q, want one for each of %d bodies", e.Faults, len(bodies)+1)
	}
	for _, method := range []string{protocol.MethodTextDocumentCodeAction, protocol.MethodWorkspaceExecuteCommand} {
		wantRPCCode(t, e.Try(method, json.RawMessage("[3]"), nil), jsonrpc2.InvalidParams)
	}
	e.Notify("$/unheardOf", json.RawMessage("{}"))
	e.Notify(protocol.MethodTextDocumentDidOpen, json.RawMessage(`{"textDocument": 3}`))
	e.Notify(protocol.MethodTextDocumentDidOpen, json.RawMessage(`{"textDocument": {"uri": "untitled:1", "text": ""}}`))
	e.OpenWith("../AGENTS.md", "[outside](gone.md)\n")
	e.Replace("../AGENTS.md", "outside", "still outside")
	e.OpenWith("docs", "a directory")
	e.Discard(newerRecord)

	e.Open(olderRecord)
	const beyondTheEnd = `{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [{"text": "[a](0009-b.md)",
		"range": {"start": {"line": 900, "character": 900}, "end": {"line": 0, "character": 0}}}]}`
	e.Notify(protocol.MethodTextDocumentDidChange, json.RawMessage(fmt.Sprintf(beyondTheEnd, e.URI(olderRecord))))
	awaitCount(e, olderRecord, 1)
	if len(e.Diagnostics) != 1 {
		t.Errorf("got diagnostics in %v, want them in one file", e.Published)
	}
}
