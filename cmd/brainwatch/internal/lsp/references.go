package lsp

import "go.lsp.dev/protocol"

func (s *server) offerReferences(offered *protocol.ServerCapabilities) methods {
	offered.ReferencesProvider = protocol.Boolean(true)
	return methods{protocol.MethodTextDocumentReferences: request((*server).references)}
}

// references are those to what the cursor names, or else to the record or the document that it stands in.
func (s *server) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	locations := []protocol.Location{}
	at, served := s.cursorAt(params.TextDocumentPositionParams)
	if !served {
		return locations, nil
	}
	name, isNamed := s.state.NameAt(at.path, at.offset)
	target := name.Target
	if !isNamed {
		target = s.state.TargetAround(at.path, at.offset)
	}
	if declared, found := s.state.Definition(target); found && params.Context.IncludeDeclaration {
		locations = append(locations, s.locationOf(declared))
	}
	texts := map[string]*text{}
	for _, referrer := range s.state.Referrers(target) {
		if texts[referrer.Path] == nil {
			texts[referrer.Path] = s.textOf(referrer.Path)
		}
		stretch := texts[referrer.Path].rangeOf(referrer.Span)
		locations = append(locations, protocol.Location{URI: s.uriOf(referrer.Path), Range: stretch})
	}
	return locations, nil
}
