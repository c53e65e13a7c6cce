package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"brainwatch/checks"
)

func (s *server) offerCompletion(offered *protocol.ServerCapabilities) methods {
	// A space follows each key, dash, comma and marker.
	offered.CompletionProvider = &protocol.CompletionOptions{TriggerCharacters: []string{" ", "["}}
	return methods{protocol.MethodTextDocumentCompletion: request((*server).complete)}
}

func (s *server) complete(params *protocol.CompletionParams) (*protocol.CompletionList, error) {
	at, ok := s.cursorAt(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	found := s.state.Complete(at.path, at.text.data, at.offset)
	if len(found.Items) == 0 {
		return nil, nil
	}
	list := &protocol.CompletionList{IsIncomplete: found.Incomplete}
	replaced := at.text.rangeOf(found.Span)
	for i, one := range found.Items {
		item := protocol.CompletionItem{
			Label: one.Label, Kind: protocol.CompletionItemKindEnumMember,
			SortText: protocol.NewOptional(fmt.Sprintf("%03d", i)),
			TextEdit: &protocol.TextEdit{Range: replaced, NewText: one.Text},
		}
		if one.Artifact.ID != "" {
			item.Kind, item.Detail = protocol.CompletionItemKindReference, protocol.NewOptional(inOneLine(one.Artifact))
		}
		// Neovim closes its menu at such a character, and opens it again only for an incomplete list.
		list.IsIncomplete = list.IsIncomplete || strings.ContainsAny(one.Label, "-/.:@ ")
		list.Items = append(list.Items, item)
	}
	return list, nil
}

// inOneLine says what an artifact is, for a menu.
func inOneLine(artifact checks.Artifact) string {
	parts := slices.DeleteFunc([]string{artifact.Type, artifact.Status, artifact.Title}, func(part string) bool {
		return part == ""
	})
	return strings.Join(strings.Fields(strings.Join(parts, " · ")), " ")
}
