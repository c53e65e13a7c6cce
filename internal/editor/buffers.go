package editor

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
)

// Text is a file's buffer, or else what the disk has, without a byte order mark.
func (e *Editor) Text(file string) string {
	e.t.Helper()
	if text, open := e.buffers[file]; open {
		return text
	}
	data, err := os.ReadFile(e.path(file))
	e.must(err)
	return strings.TrimPrefix(string(data), "\ufeff")
}

// Open opens a file as it is on the disk.
func (e *Editor) Open(file string) {
	e.t.Helper()
	e.OpenWith(file, e.Text(file))
}

// OpenWith opens a buffer, whose file need not exist.
func (e *Editor) OpenWith(file, text string) {
	e.t.Helper()
	e.buffers[file], e.versions[file] = text, 1
	item := protocol.TextDocumentItem{URI: e.URI(file), LanguageID: "markdown", Version: 1, Text: text}
	e.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{TextDocument: item})
}

// Discard closes a buffer without saving it.
func (e *Editor) Discard(file string) {
	e.t.Helper()
	delete(e.buffers, file)
	e.Notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: e.Document(file)})
}

// Replace types over the first place where an open file says old.
func (e *Editor) Replace(file, old, with string) {
	e.t.Helper()
	e.change(file, e.Range(file, old), with)
}

func (e *Editor) change(file string, stretch protocol.Range, with string) {
	e.t.Helper()
	text := e.buffers[file]
	e.buffers[file] = text[:e.offset(text, stretch.Start)] + with + text[e.offset(text, stretch.End):]
	e.versions[file]++
	var params protocol.DidChangeTextDocumentParams
	params.TextDocument.URI, params.TextDocument.Version = e.URI(file), e.versions[file]
	change := &protocol.TextDocumentContentChangePartial{Range: stretch, Text: with}
	params.ContentChanges = append(params.ContentChanges, change)
	e.Notify(protocol.MethodTextDocumentDidChange, &params)
}

// Document names a file in a request.
func (e *Editor) Document(file string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: e.URI(file)}
}

// At is the cursor where a file first says marked: at its "|", or else at its start.
func (e *Editor) At(file, marked string) protocol.TextDocumentPositionParams {
	e.t.Helper()
	offset := e.find(file, strings.Replace(marked, "|", "", 1)) + max(0, strings.Index(marked, "|"))
	position := e.position(e.Text(file), offset)
	return protocol.TextDocumentPositionParams{TextDocument: e.Document(file), Position: position}
}

// Range is where a file first says something.
func (e *Editor) Range(file, said string) protocol.Range {
	e.t.Helper()
	text, start := e.Text(file), e.find(file, said)
	return protocol.Range{Start: e.position(text, start), End: e.position(text, start+len(said))}
}

// Covered is what a file says in a range.
func (e *Editor) Covered(file string, stretch protocol.Range) string {
	e.t.Helper()
	text := e.Text(file)
	return text[e.offset(text, stretch.Start):e.offset(text, stretch.End)]
}

func (e *Editor) find(file, said string) int {
	e.t.Helper()
	offset := strings.Index(e.Text(file), said)
	if offset < 0 {
		e.t.Fatalf("%s does not say %q:\n%s", file, said, e.Text(file))
	}
	return offset
}

func (e *Editor) position(text string, offset int) protocol.Position {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	units := len(utf16.Encode([]rune(line)))
	switch e.Offered.PositionEncoding {
	case protocol.PositionEncodingKindUTF8:
		units = len(line)
	case protocol.PositionEncodingKindUTF32:
		units = utf8.RuneCountInString(line)
	}
	return protocol.Position{Line: uint32(strings.Count(text[:offset], "\n")), Character: uint32(units)}
}

func (e *Editor) offset(text string, position protocol.Position) int {
	e.t.Helper()
	start := 0
	for range position.Line {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	for offset := range strings.TrimSuffix(line, "\r") + "\n" {
		if e.position(text, start+offset) == position {
			return start + offset
		}
	}
	e.t.Fatalf("there is no position %v in:\n%s", position, text)
	return 0
}

// Apply makes an edit as editors do: text changes in buffers, which stay unsaved, and files on the disk.
func (e *Editor) Apply(edit *protocol.WorkspaceEdit) {
	e.t.Helper()
	for address, edits := range edit.Changes {
		e.edit(e.File(address), edits)
	}
	for _, step := range edit.DocumentChanges {
		switch step := step.(type) {
		case *protocol.TextDocumentEdit:
			file := e.File(step.TextDocument.URI)
			if version := step.TextDocument.Version; version != nil && *version != e.versions[file] {
				e.t.Fatalf("the edit is for version %d of %s, which is at %d", *version, file, e.versions[file])
			}
			var edits []protocol.TextEdit
			for _, each := range step.Edits {
				edits = append(edits, *each.(*protocol.TextEdit))
			}
			e.edit(file, edits)
		case *protocol.CreateFile:
			e.must(os.MkdirAll(filepath.Dir(step.URI.FsPath()), 0o755))
			e.must(os.WriteFile(step.URI.FsPath(), nil, 0o644))
		case *protocol.DeleteFile:
			e.must(os.Remove(step.URI.FsPath()))
			e.Discard(e.File(step.URI))
		case *protocol.RenameFile:
			e.rename(e.File(step.OldURI), e.File(step.NewURI))
		}
	}
}

func (e *Editor) edit(file string, edits []protocol.TextEdit) {
	e.t.Helper()
	if _, open := e.buffers[file]; !open {
		e.Open(file)
	}
	for _, edit := range slices.Backward(edits) {
		e.change(file, edit.Range, edit.NewText)
	}
}

func (e *Editor) rename(from, to string) {
	e.t.Helper()
	e.must(os.MkdirAll(filepath.Dir(e.path(to)), 0o755))
	e.must(os.Rename(e.path(from), e.path(to)))
	for file, text := range maps.Clone(e.buffers) {
		if strings.HasPrefix(file+"/", from+"/") {
			e.Discard(file)
			e.OpenWith(to+file[len(from):], text)
		}
	}
}
