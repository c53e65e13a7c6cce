package lsp

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

func TestEditsTurnOneTextIntoTheOther(t *testing.T) {
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{"a", "b", "é", "è", "😀", "😁", "\n", "\r\n"}))
	encodings := rapid.SampledFrom([]protocol.PositionEncodingKind{"utf-8", "utf-16", "utf-32"})
	sandbox.Property(t, 500, func(t *rapid.T) {
		before, after := strings.Join(pieces.Draw(t, "before"), ""), strings.Join(pieces.Draw(t, "after"), "")
		s := &server{encoding: encodings.Draw(t, "encoding")}
		edits, err := s.textEdits(model.Edit{
			Before: model.Content{Data: []byte(before)}, After: model.Content{Data: []byte(after)},
		})
		if err != nil {
			t.Fatal(err)
		}
		text := newText([]byte(before), s.encoding)
		for _, edit := range slices.Backward(edits) {
			text = text.replaced(edit.Range, edit.NewText)
		}
		if got := string(text.data); got != after {
			t.Fatalf("%v gives %q, want %q", edits, got, after)
		}
	})
}

func TestALoneCarriageReturnEndsOnlyTheEditorsLine(t *testing.T) {
	text := newText([]byte("a\rb\nc"), protocol.PositionEncodingKindUTF16)
	if got, want := text.position(text.lineSpan(2).Start), (protocol.Position{Line: 2}); got != want {
		t.Errorf("the second line starts at %v, want %v", got, want)
	}
}
