package lsp

import (
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A feature announces itself in what the server offers, and returns its handlers. It can read s.capabilities.
type feature func(s *server, offered *protocol.ServerCapabilities) methods

func features() []feature {
	return []feature{
		(*server).offerDocuments,
		(*server).offerCompletion,
		(*server).offerDefinition,
		(*server).offerReferences,
		(*server).offerHover,
		(*server).offerRename,
		(*server).offerSymbols,
		(*server).offerDiagnostics,
		(*server).offerCodeActions,
	}
}

// methods holds handlers by the name of their request or notification.
type methods map[string]handler

type handler func(s *server, params []byte) (result any, err error)

// request makes a handler of a method with typed parameters. A nil result is sent as null, and an error that is no
// jsonrpc2.Error as a failed request, whose text the editor shows.
func request[P, R any](answer func(*server, *P) (R, error)) handler {
	return func(s *server, raw []byte) (any, error) {
		params := new(P)
		if err := protocol.Unmarshal(raw, params); err != nil {
			return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "the parameters cannot be read: %v", err)
		}
		return answer(s, params)
	}
}

func notification[P any](hear func(*server, *P) error) handler {
	return request(func(s *server, params *P) (any, error) { return nil, hear(s, params) })
}

// enabled reads one of the editor's optional capabilities.
func enabled(capability *bool) bool { return capability != nil && *capability }

// orZero reads a group of capabilities that the editor may have left out.
func orZero[T any](group *T) *T {
	if group == nil {
		return new(T)
	}
	return group
}
