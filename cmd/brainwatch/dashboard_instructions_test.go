//go:build unix

package main

import (
	"os"
	"testing"

	"brainwatch/internal/sandbox"
)

func TestWhatBefallsACitedFileShowsWithoutAKey(t *testing.T) {
	t.Parallel()
	const guide = "# Guide\n\nThe solver is in `src/solver.go`.\nThe parser is in `src/parser.go`.\n"
	b := sandbox.New(t, "-- AGENTS.md --\n"+guide+"-- src/solver.go --\nsolve\n-- src/parser.go --\nparse\n")
	b.Commit()
	s := open(b)
	s.press("", "✓ clean", "watching")
	s.press("1", "[1 Violations")

	b.Write("AGENTS.md", guide+"Read [the notes](docs/notes.md).\n")
	s.press("", "A-11", "docs/notes.md")
	b.Write("AGENTS.md", guide)
	s.press("", "✓ clean")

	b.Git("mv", "src/parser.go", "src/reader.go")
	s.press("", "A-12", "src/parser.go is gone, though", "src/reader.go")
	b.Git("mv", "src/reader.go", "src/parser.go")
	s.press("", "✓ clean")

	b.Must(os.Remove(b.Abs("src/solver.go")))
	s.press("", "A-12", "src/solver.go is gone, though")
	b.Commit()
	s.press("", "src/solver.go is gone: commit")
}
