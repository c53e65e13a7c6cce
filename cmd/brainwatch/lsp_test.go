package main

import (
	"testing"

	"brainwatch/internal/editor"
	"brainwatch/internal/sandbox"
)

// launchServer starts `brainwatch lsp` in a box, for the length of a test.
func launchServer(t *testing.T, b *sandbox.Box) *editor.Editor {
	t.Helper()
	e := editor.Launch(t, command(b, "lsp", "--stdio"))
	t.Cleanup(func() { _ = e.Close() })
	return e
}

// openEditor is launchServer with the session opened. The capabilities are JSON, such as editor.Capable.
func openEditor(t *testing.T, b *sandbox.Box, capabilities string) *editor.Editor {
	t.Helper()
	e := launchServer(t, b)
	e.Initialize(capabilities)
	return e
}
