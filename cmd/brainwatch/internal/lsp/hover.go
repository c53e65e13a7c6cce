package lsp

import (
	"go.lsp.dev/protocol"

	"brainwatch/views"
)

func (s *server) offerHover(offered *protocol.ServerCapabilities) methods {
	offered.HoverProvider = protocol.Boolean(true)
	return methods{protocol.MethodTextDocumentHover: request((*server).hover)}
}

func (s *server) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	name, found := s.nameAt(params.TextDocumentPositionParams)
	if !found {
		return nil, nil
	}
	artifact, found := s.state.ArtifactFor(name.Target)
	if !found {
		return nil, nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: views.Hover(artifact)}
	preferred := orZero(s.capabilities.TextDocument.Hover).ContentFormat
	if len(preferred) > 0 && preferred[0] == protocol.MarkupKindMarkdown {
		content.Kind, content.Value = protocol.MarkupKindMarkdown, views.MarkdownHover(artifact)
	}
	return &protocol.Hover{Contents: content, Range: new(s.locationOf(name.Stretch).Range)}, nil
}
