package lsp

import (
	"maps"

	"go.lsp.dev/protocol"

	"brainwatch/checks/workspace"
)

func (s *server) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.capabilities = params.Capabilities
	s.capabilities.Workspace = orZero(s.capabilities.Workspace)
	s.capabilities.TextDocument = orZero(s.capabilities.TextDocument)
	s.capabilities.General = orZero(s.capabilities.General)
	s.encoding = chooseEncoding(s.capabilities.General.PositionEncodings)

	options := s.options.Workspace
	options.AllowEmpty, options.AllowBadConfig, options.Disk = true, true, s.overlay
	s.folder = editorsFolder(params)
	if s.folder.real != "" && !s.options.Pinned {
		options.Dir = s.folder.real
	}
	opened, err := workspace.Watch(options, s.options.Poll)
	if err != nil {
		return nil, err
	}
	s.workspace, s.state = opened, opened.State()

	offered := protocol.ServerCapabilities{PositionEncoding: s.encoding}
	for _, offer := range features() {
		maps.Copy(s.handlers, offer(s, &offered))
	}
	info := protocol.ServerInfo{Name: "brainwatch", Version: protocol.NewOptional(s.options.Version)}
	return &protocol.InitializeResult{Capabilities: offered, ServerInfo: info}, nil
}

// chooseEncoding takes the first of the editor's that is known. Every editor has UTF-16.
func chooseEncoding(offered []protocol.PositionEncodingKind) protocol.PositionEncodingKind {
	for _, encoding := range offered {
		switch encoding {
		case protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32:
			return encoding
		}
	}
	return protocol.PositionEncodingKindUTF16
}
