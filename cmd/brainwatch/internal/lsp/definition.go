package lsp

import (
	"go.lsp.dev/protocol"

	"brainwatch/checks/workspace"
)

func (s *server) offerDefinition(offered *protocol.ServerCapabilities) methods {
	offered.DefinitionProvider = protocol.Boolean(true)
	return methods{protocol.MethodTextDocumentDefinition: request((*server).definition)}
}

func (s *server) definition(params *protocol.DefinitionParams) (*protocol.Location, error) {
	name, found := s.nameAt(params.TextDocumentPositionParams)
	if !found {
		return nil, nil
	}
	declared, found := s.state.Definition(name.Target)
	if !found {
		return nil, nil
	}
	return new(s.locationOf(declared)), nil
}

func (s *server) nameAt(position protocol.TextDocumentPositionParams) (workspace.Name, bool) {
	at, served := s.cursorAt(position)
	if !served {
		return workspace.Name{}, false
	}
	return s.state.NameAt(at.path, at.offset)
}

func (s *server) locationOf(stretch workspace.Stretch) protocol.Location {
	return protocol.Location{URI: s.uriOf(stretch.Path), Range: s.textOf(stretch.Path).rangeOf(stretch.Span)}
}
