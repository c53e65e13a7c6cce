// Command brainwatch keeps a repository's written memory true. This package
// holds flags and subcommands, and no logic of its own.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"brainwatch/checks"
	"brainwatch/cmd/brainwatch/internal/ballast"
	"brainwatch/views"
)

// The exit statuses.
const (
	exitDone         = 0
	exitRefused      = 1
	exitUnanswerable = 2
)

// gcPercent is below Go's 100 to leave room under 500 MB for 100,000 artifacts, which keep about 260 MB alive.
const gcPercent = 70

// errSaid ends a command with status 1 when its output has said why.
var errSaid = errors.New("see the output")

func main() {
	ballast.Drop()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	os.Exit(runToTheEnd(func() int { return run(os.Args[1:]) }))
}

func run(args []string) int {
	app := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	root := app.rootCommand()
	app.yieldToDirectory(root, args)
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		return exitDone
	} else if errors.Is(err, errSaid) {
		return exitRefused
	}
	fmt.Fprintln(app.stderr, "brainwatch:", views.CleanLines(err.Error()))
	if _, refused := errors.AsType[*checks.Refusal](err); refused {
		return exitRefused
	}
	return exitUnanswerable
}
