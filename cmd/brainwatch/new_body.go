package main

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"brainwatch/checks"
	"brainwatch/tui"
)

const stdinName = "-"

// readText reads the file that a flag names, which may be stdin.
func (a *app) readText(flag, file string) (string, error) {
	read := func() ([]byte, error) { return os.ReadFile(a.abs(file)) }
	if file == stdinName {
		file, read = "stdin", func() ([]byte, error) { return io.ReadAll(a.stdin) }
	}
	data, err := read()
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	if err := checks.VetText(data); err != nil {
		return "", fmt.Errorf("%s: %s:%w", flag, file, err)
	}
	return string(data), nil
}

// openEditor opens a new file below its H1, and waits.
func (a *app) openEditor(file string, stdinIsSpent bool) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	editor := tui.EditorCommand(file, 1+bytes.Count(data[:checks.BodyStart(data)], []byte("\n")))
	editor.Stdin, editor.Stdout, editor.Stderr = a.stdin, a.stdout, a.stderr
	if !isTerminal(a.stdout) {
		editor.Stdout = a.stderr // a script is reading the answer
	}
	if stdinIsSpent && isTerminal(a.stderr) {
		editor.Stdin = a.stderr // a terminal is open for reading too
	}
	if err := editor.Run(); err != nil {
		return fmt.Errorf("the file is written, but %s failed (%w); set $VISUAL or $EDITOR", tui.Editor(), err)
	}
	return nil
}
