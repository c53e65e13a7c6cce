package lsp

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// workspaceEdit words a Change for the editor to make. It fails if the editor could make only a part of it.
func (s *server) workspaceEdit(change model.Change) (*protocol.WorkspaceEdit, error) {
	var steps []protocol.DocumentChange
	plain := map[uri.URI][]protocol.TextEdit{}
	for _, edit := range change.Edits {
		address := s.uriOf(edit.Path)
		if !edit.After.Exists {
			if err := s.canDo(protocol.ResourceOperationKindDelete, edit.Path); err != nil {
				return nil, err
			}
			steps = append(steps, &protocol.DeleteFile{Kind: "delete", URI: address})
			continue
		}
		if !edit.Before.Exists {
			if err := s.canDo(protocol.ResourceOperationKindCreate, edit.Path); err != nil {
				return nil, err
			}
			steps = append(steps, &protocol.CreateFile{Kind: "create", URI: address})
		}
		edits, err := s.textEdits(edit)
		if err != nil {
			return nil, err
		}
		if len(edits) > 0 {
			plain[address] = edits
			steps = append(steps, s.documentEdit(edit.Path, edits))
		}
	}
	for _, move := range change.Moves {
		if err := s.canDo(protocol.ResourceOperationKindRename, move.From); err != nil {
			return nil, err
		}
		from, to := s.uriOf(move.From), s.uriOf(move.To)
		steps = append(steps, &protocol.RenameFile{Kind: "rename", OldURI: from, NewURI: to})
	}
	editing := orZero(s.capabilities.Workspace.WorkspaceEdit)
	if enabled(editing.DocumentChanges) || len(steps) > len(plain) {
		return &protocol.WorkspaceEdit{DocumentChanges: steps}, nil
	}
	return &protocol.WorkspaceEdit{Changes: plain}, nil
}

func (s *server) canDo(operation protocol.ResourceOperationKind, path string) error {
	if slices.Contains(orZero(s.capabilities.Workspace.WorkspaceEdit).ResourceOperations, operation) {
		return nil
	}
	return fmt.Errorf("this must %s %s, which the editor cannot do for a language server; use the command line",
		operation, s.state.Show(path))
}

// documentEdit names the version of an open file, so that the editor refuses the edit once more has been typed.
func (s *server) documentEdit(path string, edits []protocol.TextEdit) *protocol.TextDocumentEdit {
	step := new(protocol.TextDocumentEdit)
	step.TextDocument.URI = s.uriOf(path)
	if open := s.documents[path]; open != nil {
		step.TextDocument.Version = new(open.version)
	}
	for i := range edits {
		step.Edits = append(step.Edits, &edits[i])
	}
	return step
}

// textEdits replaces no more than differs, which keeps the editor's marks and cursors in place.
func (s *server) textEdits(edit model.Edit) ([]protocol.TextEdit, error) {
	before, after := edit.Before.Data, edit.After.Data
	if !utf8.Valid(before) || !utf8.Valid(after) {
		return nil, fmt.Errorf("%s is not UTF-8; use the command line", filepath.Base(edit.Path))
	}
	if s.documents[edit.Path] == nil {
		before, after = bytes.TrimPrefix(before, []byte(markdown.BOM)), bytes.TrimPrefix(after, []byte(markdown.BOM))
	}
	text := newText(before, s.encoding)
	var edits []protocol.TextEdit
	for _, differing := range joinAdjacent(udiff.Lines(string(before), string(after))) {
		old := string(before[differing.Start:differing.End])
		head, tail := sharedEnds(old, differing.New)
		span := markdown.Span{Start: differing.Start + head, End: differing.End - tail}
		edits = append(edits, protocol.TextEdit{
			Range: text.rangeOf(span), NewText: differing.New[head : len(differing.New)-tail],
		})
	}
	return edits, nil
}

func joinAdjacent(edits []udiff.Edit) (joined []udiff.Edit) {
	for _, edit := range edits {
		if last := len(joined) - 1; last >= 0 && joined[last].End == edit.Start {
			joined[last].End, joined[last].New = edit.End, joined[last].New+edit.New
		} else {
			joined = append(joined, edit)
		}
	}
	return joined
}

// sharedEnds counts the bytes with which two texts both start and end, without parting a character or a CRLF.
func sharedEnds(a, b string) (head, tail int) {
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for !canPart(a, head) || !canPart(b, head) {
		head--
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for !canPart(a, len(a)-tail) || !canPart(b, len(b)-tail) {
		tail--
	}
	return head, tail
}

func canPart(text string, at int) bool {
	return at == 0 || at == len(text) || utf8.RuneStart(text[at]) && !strings.HasPrefix(text[at-1:], "\r\n")
}
