// Package agent serves a watched workspace to coding agents, over MCP.
package agent

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

const introduction = "brainwatch checks this repository's Markdown memory, and knows which of it governs the code.\n" +
	"Before you edit a file, call context with its path: it gives the invariants that the file must keep, " +
	"and the instructions and decisions to read.\n" +
	"After you edit code or memory, call changes: it says what your uncommitted work weakens, " +
	"which findings are new, and which invariants to verify. Repair what is new, and tell the user what " +
	"is weakened.\n" +
	"Without git, or to see older findings too, call check. Each finding names the line to change and says how; " +
	"explain says why.\n" +
	"Every call sees the files as they are at that moment."

type server struct {
	*mcp.Server
	workspace *workspace.Workspace
}

// Serve answers on stdin and stdout until the client leaves. It writes files only with allowWrites.
func Serve(ctx context.Context, w *workspace.Workspace, version string, allowWrites bool) error {
	implementation := &mcp.Implementation{Name: "brainwatch", Version: version}
	s := server{mcp.NewServer(implementation, &mcp.ServerOptions{Instructions: introduction}), w}
	s.AddReceivingMiddleware(listPortableSchemas)
	s.addQuestions()
	s.addContext()
	s.addSourceQuestions()
	s.addInstructionQuestions()
	s.addVaultTools()
	s.addChanges()
	s.addTaskQuestions()
	if allowWrites {
		s.addWrites()
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		select {
		case failure := <-w.Crashed():
			stop(failure)
		case <-ctx.Done():
		}
	}()
	return errors.Join(s.Run(ctx, newTransport(os.Stdin, os.Stdout)), context.Cause(ctx))
}

// ask adds a tool that only reads.
func ask[In, Out any](s server, name, description string, answer func(*workspace.State, In) (Out, error)) {
	hints := &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	add(s, &mcp.Tool{Name: name, Description: description, Annotations: hints}, answer)
}

// add gives each call a state that holds every write made before it. A refusal is an error that still has its result.
func add[In, Out any](s server, tool *mcp.Tool, answer func(*workspace.State, In) (Out, error)) {
	handle := func(_ context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		state := s.workspace.Sync()
		out, err := answer(state, in)
		refusal, refused := errors.AsType[*checks.Refusal](err)
		if refused {
			return result(views.NewWrite(state, workspace.Plan{}, refusal), true)
		} else if err != nil {
			return nil, nil, boundError(err)
		}
		return result(out, false)
	}
	mcp.AddTool(s.Server, tool, handle)
}

func result[T any](value T, isError bool) (*mcp.CallToolResult, any, error) {
	encoded, err := encode(value)
	if err == nil {
		encoded, err = bound(encoded)
	}
	if err != nil {
		return nil, nil, err
	}
	content := []mcp.Content{&mcp.TextContent{Text: string(encoded)}}
	return &mcp.CallToolResult{Content: content, StructuredContent: encoded, IsError: isError}, nil, nil
}

// need narrows a state to one source, which must be there.
func need(state *workspace.State, source string) (*workspace.State, error) {
	if len(state.Views(source)) == 0 {
		return nil, fmt.Errorf("%s has no %s source; `brainwatch doctor` says what was looked for", state.Dir, source)
	}
	return state.Only(source), nil
}
