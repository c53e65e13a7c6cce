package checks_test

import (
	"testing"

	"pgregory.net/rapid"

	"brainwatch/checks"
	"brainwatch/internal/sandbox"
	"brainwatch/model/markdown"
)

func TestLineSplicesDoWhatTheLineEditsDo(t *testing.T) {
	sandbox.Property(t, 500, func(t *rapid.T) {
		data := []byte(rapid.StringMatching(`\x{FEFF}?([a语]{0,2}\r?\n){0,4}b?`).Draw(t, "file"))
		first := rapid.IntRange(1, 6).Draw(t, "first")
		last := rapid.IntRange(first, 6).Draw(t, "last")
		for want, fix := range map[string]*checks.Fix{
			string(markdown.InsertLines(data, first-1, "x", "y")): checks.InsertLinesFix("", "", first-1, "x", "y"),
			string(markdown.RemoveLines(data, first, last)):       checks.RemoveLinesFix("", "", first, last),
		} {
			span, text := fix.Splice.In(checks.NewText(data))
			if got := string(markdown.Replace(data, span, text)); got != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	})
}
