package tui

import "os/exec"

// EditorCommand opens a file at a line, in the person's Editor.
func EditorCommand(file string, line int) *exec.Cmd { return editorCommand(Editor(), file, line) }
