package lsp

import (
	"strings"

	"go.lsp.dev/protocol"

	"brainwatch/checks"
	"brainwatch/views"
)

// mostSymbols fills a picker. The editor asks again as more is typed.
const mostSymbols = 500

func (s *server) offerSymbols(offered *protocol.ServerCapabilities) methods {
	offered.WorkspaceSymbolProvider = protocol.Boolean(true)
	return methods{protocol.MethodWorkspaceSymbol: request((*server).symbols)}
}

// symbols stand at the start of a line, so that no file has to be read.
func (s *server) symbols(params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	symbols := []protocol.SymbolInformation{}
	for _, artifact := range s.state.ArtifactsLike(params.Query, mostSymbols) {
		start := protocol.Position{Line: uint32(max(artifact.Line-1, 0))}
		var symbol protocol.SymbolInformation
		symbol.Name, symbol.Kind = views.Clean(symbolName(artifact)), protocol.SymbolKindFile
		if artifact.Anchor != "" {
			symbol.Kind = protocol.SymbolKindConstant
		}
		symbol.ContainerName = new(views.Clean(strings.TrimSpace(artifact.Type + " " + artifact.Status)))
		symbol.Location.URI = s.uriOf(artifact.Abs())
		symbol.Location.Range = protocol.Range{Start: start, End: start}
		symbols = append(symbols, symbol)
	}
	return symbols, nil
}

// symbolName has both the id and the title, since editors filter the answer again by the name alone.
func symbolName(artifact checks.Artifact) string {
	switch {
	case artifact.Title == "" || artifact.Title == artifact.ID:
		return artifact.ID
	case artifact.Anchor != "":
		return artifact.Title
	}
	return artifact.ID + ": " + artifact.Title
}
