package lsp

import (
	"fmt"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// A document is a file that the editor has open. Its text counts in place of the disk's until it is closed.
type document struct {
	uri     uri.URI
	version int32
	text    *text
}

func (s *server) offerDocuments(offered *protocol.ServerCapabilities) methods {
	offered.TextDocumentSync = &protocol.TextDocumentSyncOptions{
		OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental),
	}
	return methods{
		protocol.MethodTextDocumentDidOpen:   notification((*server).didOpen),
		protocol.MethodTextDocumentDidChange: notification((*server).didChange),
		protocol.MethodTextDocumentDidClose:  notification((*server).didClose),
	}
}

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if path, ok := s.pathOf(item.URI); ok && !s.state.Disk.Stat(path).IsDir() {
		text := newText([]byte(item.Text), s.encoding)
		s.documents[path] = &document{uri: item.URI, version: item.Version, text: text}
		s.edited[path] = true
	}
	return nil
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) error {
	path, ok := s.pathOf(params.TextDocument.URI)
	if !ok {
		return nil
	}
	open := s.documents[path]
	if open == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			open.text = newText([]byte(change.Text), s.encoding)
		case *protocol.TextDocumentContentChangePartial:
			open.text = open.text.replaced(change.Range, change.Text)
		}
	}
	open.version = params.TextDocument.Version
	s.edited[path] = true
	return nil
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) error {
	if path, _ := s.pathOf(params.TextDocument.URI); s.documents[path] != nil {
		delete(s.documents, path)
		s.edited[path] = true
	}
	return nil
}

// showBuffers hands the workspace the buffers that were opened, edited or closed since the last call.
func (s *server) showBuffers() {
	if len(s.edited) == 0 {
		return
	}
	paths := slices.Sorted(maps.Keys(s.edited))
	clear(s.edited)
	for _, path := range paths {
		s.publisher.due[path] = true
		if open := s.documents[path]; open != nil {
			s.overlay = s.overlay.With(path, open.text.data)
		} else {
			s.overlay = s.overlay.Without(path)
		}
	}
	s.workspace.SetDisk(s.overlay, paths...)
}

// textOf returns a file as the state has it: its buffer, else what is on the disk. It is empty if that cannot be read.
func (s *server) textOf(path string) *text {
	if open := s.documents[path]; open != nil {
		return open.text
	}
	data, _ := s.state.Disk.Read(path, nil) // a finding may be about a missing file, or a directory
	return savedText(data, s.encoding)
}

// A cursor is the place that a request is about.
type cursor struct {
	path   string
	text   *text
	offset int
}

// cursorAt returns false for a file outside the workspace.
func (s *server) cursorAt(params protocol.TextDocumentPositionParams) (cursor, bool) {
	path, ok := s.pathOf(params.TextDocument.URI)
	if !ok {
		return cursor{}, false
	}
	text := s.textOf(path)
	return cursor{path: path, text: text, offset: text.offset(params.Position)}, true
}
