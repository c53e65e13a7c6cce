// Package lsp serves a workspace to an editor, over the Language Server Protocol. It knows no source, and it
// returns edits and writes nothing.
//
// One goroutine takes the editor's messages and the workspace's new states in turn, so no handler needs a lock.
// A handler reads s.state, which holds every edit that came before its request.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"brainwatch/checks/workspace"
	"brainwatch/model"
)

// ErrNoShutdown means that the editor said exit without asking for a shutdown, for which the status is 1.
var ErrNoShutdown = errors.New("the editor sent exit before shutdown")

// Options say what to serve.
type Options struct {
	// Workspace opens the workspace. Its Dir counts if Pinned is set, or if the editor names no folder.
	Workspace workspace.Options
	Pinned    bool
	Poll      bool
	Version   string
}

type server struct {
	options  Options
	wire     *wire
	handlers methods
	// capabilities are the editor's. Workspace, TextDocument and General are never nil once it has initialized.
	capabilities protocol.ClientCapabilities
	encoding     protocol.PositionEncodingKind
	folder       folder

	workspace *workspace.Workspace // nil until initialize
	state     *workspace.State
	documents map[string]*document // by path
	overlay   *model.Overlay
	// edited holds the paths whose buffers the workspace has yet to see.
	edited map[string]bool

	publisher publisher
	ruleLinks ruleLinks
	shutDown  bool
}

// Serve answers an editor until it says exit, or closes the input.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	s := &server{
		options: options, wire: newWire(in, out), handlers: methods{}, documents: map[string]*document{},
		overlay: model.NewOverlay(model.RealDisk{}), edited: map[string]bool{},
	}
	defer s.close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	messages := s.wire.listen(ctx)
	for s.wire.failure == nil {
		var updated <-chan struct{}
		var crashed <-chan error
		if s.workspace != nil && !s.shutDown {
			updated, crashed = s.workspace.Updated(), s.workspace.Crashed()
		}
		select {
		case <-ctx.Done():
			return nil
		case err := <-crashed:
			return err
		case <-updated:
		case message, open := <-messages:
			if !open {
				return nil
			}
			if message.method == protocol.MethodExit {
				return s.exit()
			}
			s.take(message)
		}
		// Keystrokes that are already waiting are checked together.
		if len(messages) == 0 {
			s.logFailure("checking", guarded(s.catchUp))
		}
	}
	return fmt.Errorf("writing to the editor: %w", s.wire.failure)
}

func (s *server) exit() error {
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

func (s *server) close() {
	if s.workspace != nil {
		s.workspace.Close()
	}
}

func (s *server) take(message message) {
	if message.fault != nil {
		s.wire.reply(message.id, nil, message.fault)
		return
	}
	var result any
	err := guarded(func() (err error) {
		result, err = s.dispatch(message)
		return err
	})
	if message.isCall {
		s.wire.reply(message.id, result, err)
	} else {
		s.logFailure(message.method, err)
	}
}

func (s *server) dispatch(message message) (any, error) {
	handle, known := s.handlers[message.method]
	switch {
	case message.method == protocol.MethodInitialize && s.workspace == nil:
		return request((*server).initialize)(s, message.params)
	case !message.isCall && (!known || s.shutDown):
		return nil, nil
	case s.workspace == nil:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "initialize must come first")
	case s.shutDown:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down")
	case message.method == protocol.MethodInitialize:
		return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "initialize may come only once")
	case message.method == protocol.MethodShutdown:
		s.shutDown = true
		return nil, nil
	case !known:
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "brainwatch does not answer %q", message.method)
	}
	if message.isCall {
		if err := s.catchUp(); err != nil {
			return nil, err
		}
	}
	return handle(s, message.params)
}

// catchUp shows the workspace the newest buffers, takes its newest state, and publishes that.
func (s *server) catchUp() error {
	if s.workspace == nil || s.shutDown {
		return nil
	}
	s.showBuffers()
	s.state = s.workspace.State()
	s.publish()
	return nil
}

// guarded turns a panic into an error, so that one bad message does not cost the session.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

func (s *server) logFailure(subject string, err error) {
	if err != nil {
		entry := protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: subject + ": " + err.Error()}
		s.wire.notify(protocol.MethodWindowLogMessage, &entry)
	}
}

// tell puts a message before the person.
func (s *server) tell(kind protocol.MessageType, message string) {
	shown := protocol.ShowMessageParams{Type: kind, Message: "brainwatch: " + message}
	s.wire.notify(protocol.MethodWindowShowMessage, &shown)
}
