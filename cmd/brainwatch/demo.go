package main

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/internal/demo"
	"brainwatch/tui"
)

func (a *app) demoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Open the dashboard on a small workspace with a few faults",
		Args:  takes(0, 1),
		Long: "Open the dashboard on a small workspace with a few things wrong in it.\n" +
			"The copy is temporary, unless an empty DIR is named for it.",
	}
	once := command.Flags().Bool("once", false, "print the demo's report instead")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			return a.demo(a.abs(args[0]), *once)
		}
		temporary, err := os.MkdirTemp("", "brainwatch-demo-")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(temporary) }()
		return a.demo(filepath.Join(temporary, demo.Name), *once)
	}
	return a.formats(command)
}

func (a *app) demo(dir string, once bool) error {
	options, err := a.options(workspace.Options{Clock: time.Now})
	if err == nil {
		err = demo.Write(dir, options.Clock())
	}
	if err != nil {
		return err
	}
	a.dir = dir
	if a.actor == "" {
		a.actor = "you@example.com"
	}
	options = workspace.Options{Workspace: a.abs("."), Getenv: func(string) string { return "" }}
	if !once && a.format == formatHuman && isTerminal(a.stdout) {
		return a.dashboard(tui.Options{Workspace: options, Greeting: "This is a copy, so try anything: " + dir}, "")
	}
	if err := a.once(options, checkFlags{}); !errors.Is(err, errSaid) {
		return err
	}
	return nil // its errors are there on purpose
}
