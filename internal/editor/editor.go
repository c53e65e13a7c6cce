// Package editor plays an editor against a language server's process, for the tests and the benchmarks.
// It counts positions by itself, so that it can catch the server's mistakes.
package editor

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// The capabilities of an editor that can do all that the server asks, and of one that names none.
const (
	Capable = `{
		"workspace": {"applyEdit": true,
			"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"]}},
		"textDocument": {
			"publishDiagnostics": {"codeDescriptionSupport": true, "versionSupport": true},
			"codeAction": {"isPreferredSupport": true, "disabledSupport": true,
				"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
			"hover": {"contentFormat": ["markdown", "plaintext"]},
			"rename": {"prepareSupport": true},
			"completion": {"completionItem": {"documentationFormat": ["markdown", "plaintext"]}}}}`
	Plain = `{}`
)

const patience = time.Minute

// T is what the editor needs of a test.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// An Editor is one session. Its methods take files from Dir, with slashes.
type Editor struct {
	Dir string
	// Offered is the server's answer to initialize.
	Offered protocol.ServerCapabilities
	// Diagnostics holds the last that were published for each file.
	Diagnostics map[string][]protocol.Diagnostic
	// Raw holds the same publications as they were sent.
	Raw map[string][]byte
	// Published lists the file of each publication, and Shown each message for the person.
	Published, Shown []string
	// Faults are the errors that answered no request.
	Faults []error

	t        T
	process  *exec.Cmd
	input    io.WriteCloser
	incoming chan jsonrpc2.Message
	calls    int64
	buffers  map[string]string
	versions map[string]int32
}

// Launch starts a server, and says nothing to it. Dir is that of the command.
func Launch(t T, server *exec.Cmd) *Editor {
	t.Helper()
	e := &Editor{
		Dir: server.Dir, Diagnostics: map[string][]protocol.Diagnostic{}, Raw: map[string][]byte{},
		t: t, process: server,
		incoming: make(chan jsonrpc2.Message, 1<<16), buffers: map[string]string{}, versions: map[string]int32{},
	}
	input, err := server.StdinPipe()
	e.must(err)
	output, err := server.StdoutPipe()
	e.must(err)
	e.input, server.Stderr = input, os.Stderr
	e.must(server.Start())
	stream := jsonrpc2.NewHeaderStream(struct {
		io.Reader
		io.WriteCloser
	}{output, input})
	go e.listen(stream)
	return e
}

func (e *Editor) listen(stream jsonrpc2.Stream) {
	defer close(e.incoming)
	for {
		message, _, err := stream.Read(context.Background())
		if err != nil {
			return
		}
		// A request borrows the stream's buffer, so it is copied.
		message, err = jsonrpc2.DecodeMessage(jsonrpc2.AppendMessage(nil, message))
		if err != nil {
			return
		}
		e.incoming <- message
	}
}

// Initialize opens the session, with capabilities in JSON.
func (e *Editor) Initialize(capabilities string) {
	e.t.Helper()
	const params = `{"processId": null, "rootUri": %q, "capabilities": %s}`
	var result protocol.InitializeResult
	e.Call(protocol.MethodInitialize, json.RawMessage(fmt.Sprintf(params, uri.File(e.Dir), capabilities)), &result)
	e.Offered = result.Capabilities
	e.Notify(protocol.MethodInitialized, struct{}{})
}

// Close ends the server's input, and returns how its process ended.
func (e *Editor) Close() error {
	_ = e.input.Close() // the server may have gone already
	return e.process.Wait()
}

// Write sends bytes as they are.
func (e *Editor) Write(raw string) {
	e.t.Helper()
	_, err := io.WriteString(e.input, raw)
	e.must(err)
}

// Send frames a body, whatever it holds.
func (e *Editor) Send(body string) {
	e.t.Helper()
	e.Write(fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body))
}

// Notify sends a notification. Its params are one of the protocol's types, or a json.RawMessage.
func (e *Editor) Notify(method string, params any) {
	e.t.Helper()
	e.Send(string(jsonrpc2.AppendNotification(nil, method, e.encode(params))))
}

// Try sends a request, and returns the server's error. The result is a pointer, or nil to drop it.
func (e *Editor) Try(method string, params, result any) error {
	e.t.Helper()
	e.calls++
	id := jsonrpc2.NewNumberID(e.calls)
	e.Send(string(jsonrpc2.AppendCall(nil, id, method, e.encode(params))))
	for {
		response := e.hear("an answer to " + method)
		if response == nil {
			continue
		}
		if response.ID() != id {
			e.Faults = append(e.Faults, response.Err())
			continue
		}
		if raw, isRaw := result.(*json.RawMessage); isRaw {
			*raw = json.RawMessage(response.Result())
		} else if response.Err() == nil && result != nil {
			e.must(protocol.Unmarshal(response.Result(), result))
		}
		return response.Err()
	}
}

// Call is Try for a request that must succeed.
func (e *Editor) Call(method string, params, result any) {
	e.t.Helper()
	e.must(e.Try(method, params, result))
}

// Await takes the server's messages until something is so.
func (e *Editor) Await(what string, isSo func() bool) {
	e.t.Helper()
	for !isSo() {
		e.hear(what)
	}
}

// hear takes one message, and returns it if it is a response.
func (e *Editor) hear(awaited string) *jsonrpc2.Response {
	e.t.Helper()
	select {
	case <-time.After(patience):
		e.t.Fatalf("gave up waiting for %s; the diagnostics are %v", awaited, e.Diagnostics)
	case message := <-e.incoming:
		switch message := message.(type) {
		case *jsonrpc2.Response:
			return message
		case *jsonrpc2.Notification:
			e.obey(message.Method(), message.Params())
		case *jsonrpc2.Call:
			e.obey(message.Method(), message.Params())
			e.Send(string(jsonrpc2.AppendResponse(nil, message.ID(), []byte(`{"applied":true}`), nil)))
		default:
			e.t.Fatalf("the server ended before %s", awaited)
		}
	}
	return nil
}

func (e *Editor) obey(method string, raw []byte) {
	e.t.Helper()
	switch method {
	case protocol.MethodTextDocumentPublishDiagnostics:
		var params protocol.PublishDiagnosticsParams
		e.must(protocol.Unmarshal(raw, &params))
		file := e.File(params.URI)
		e.Diagnostics[file], e.Raw[file] = params.Diagnostics, raw
		e.Published = append(e.Published, file)
	case protocol.MethodWindowShowMessage, protocol.MethodWindowLogMessage:
		var params protocol.ShowMessageParams
		e.must(protocol.Unmarshal(raw, &params))
		if strings.Contains(params.Message, "internal error") {
			e.t.Fatalf("%s", params.Message)
		}
		e.Shown = append(e.Shown, params.Message)
	case protocol.MethodWorkspaceApplyEdit:
		var params protocol.ApplyWorkspaceEditParams
		e.must(protocol.Unmarshal(raw, &params))
		e.Apply(&params.Edit)
	}
}

// URI is the address of a file.
func (e *Editor) URI(file string) uri.URI { return uri.File(e.path(file)) }

// File is the reverse of URI.
func (e *Editor) File(address uri.URI) string {
	file, err := filepath.Rel(e.Dir, address.FsPath())
	e.must(err)
	return filepath.ToSlash(file)
}

func (e *Editor) path(file string) string { return filepath.Join(e.Dir, filepath.FromSlash(file)) }

func (e *Editor) encode(params any) []byte {
	if raw, isRaw := params.(json.RawMessage); isRaw {
		return raw
	}
	encoded, err := protocol.Marshal(params)
	e.must(err)
	return encoded
}

func (e *Editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatalf("%v", err)
	}
}
