package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/views"
)

const (
	formatHuman = "human"
	formatJSON  = "json"
)

// An app is one run: its streams, and the flags that commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr *os.File

	dir, format, actor string
	json, dryRun       bool
	trustExtensions    bool
}

// formats gives a command --format, with human and json beside any others.
func (a *app) formats(command *cobra.Command, others ...string) *cobra.Command {
	allowed := append([]string{formatHuman, formatJSON}, others...)
	command.Flags().StringVar(&a.format, "format", formatHuman, "output format: "+strings.Join(allowed, ", "))
	command.Flags().BoolVar(&a.json, "json", false, "the same as --format=json")
	completeFlag(command, "format", allowed...)
	command.PreRunE = func(*cobra.Command, []string) error {
		if !slices.Contains(allowed, a.format) {
			return fmt.Errorf("--format is %s, not %q", checks.OneOf(allowed), a.format)
		}
		if a.json {
			a.format = formatJSON
		}
		return nil
	}
	return command
}

// writes gives a command the flags of every write.
func (a *app) writes(command *cobra.Command) *cobra.Command {
	command.Flags().BoolVar(&a.dryRun, "dry-run", false, "print the diff and write nothing")
	return a.formats(command)
}

// options fills in what comes from the shared flags and the environment.
func (a *app) options(options workspace.Options) (workspace.Options, error) {
	dir, err := filepath.Abs(a.dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return options, fmt.Errorf("the working directory: %w", err)
	}
	options.Dir, options.Actor = dir, a.actor
	options.TrustExtensions = options.TrustExtensions || a.trustExtensions
	if text := os.Getenv("BRAINWATCH_NOW"); text != "" {
		now, ok := dates.Parse(text)
		if !ok {
			return options, fmt.Errorf("BRAINWATCH_NOW is %q, not a time such as 2026-04-22T14:30:00Z", text)
		}
		options.Clock = func() time.Time { return now }
	}
	return options, nil
}

// abs reads a path argument from the working directory, or from -C.
func (a *app) abs(path string) string {
	if !filepath.IsAbs(path) {
		options, _ := a.options(workspace.Options{}) // opening reports what is wrong with them
		path = filepath.Join(options.Dir, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return filepath.Clean(path)
}

func (a *app) open(options workspace.Options) (*workspace.Workspace, error) {
	options, err := a.options(options)
	if err != nil {
		return nil, err
	}
	options.Progress = new(model.Progress)
	defer a.showProgress(options.Progress)()
	return workspace.Open(options)
}

// ask opens the workspace for a question, which needs no bookkeeping.
func (a *app) ask(sources ...string) (*workspace.State, error) {
	w, err := a.open(workspace.Options{Once: true, Sources: sources})
	if err != nil {
		return nil, err
	}
	return w.State(), nil
}

// showProgress counts the files of a slow load on a terminal's stderr, until its result is called.
func (a *app) showProgress(progress *model.Progress) (stop func()) {
	if !isTerminal(a.stderr) || a.format == formatJSON {
		return func() {}
	}
	done, ended := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		for wait, erase := 400*time.Millisecond, ""; ; wait, erase = 100*time.Millisecond, "\r\x1b[K" {
			select {
			case <-done:
				fmt.Fprint(a.stderr, erase)
				return
			case <-time.After(wait):
				fmt.Fprintf(a.stderr, "\r%s\x1b[K", views.Progress(progress))
			}
		}
	}()
	return func() { close(done); <-ended }
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (a *app) ink() views.Ink {
	return views.Ink(isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}

func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

// remark is for what is no part of the answer. With JSON, stderr stays silent.
func (a *app) remark(format string, args ...any) {
	if a.format != formatJSON {
		fmt.Fprintln(a.stderr, views.Clean(fmt.Sprintf(format, args...)))
	}
}

// answer prints a value as JSON, or else the text for a person.
func answer[T any](a *app, value T, human func() string) error {
	if a.format == formatJSON {
		return views.JSON(a.stdout, value)
	}
	return a.print(human())
}

// pairs reads arguments of the form key=value.
func pairs(arguments []string) (checks.Values, error) {
	values := checks.Values{}
	for _, argument := range arguments {
		key, value, ok := strings.Cut(argument, "=")
		if !ok || key == "" {
			return nil, fmt.Errorf("%q is not of the form key=value", argument)
		}
		values[key] = value
	}
	return values, nil
}

// takes checks the number of arguments, and shows the usage when it is wrong. A most of -1 is no limit.
func takes(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("%s given; usage: %s", checks.Count(len(args), "argument"), command.UseLine())
		}
		return nil
	}
}

// group is a command that only holds others.
func group(use, short string, members ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: use + " COMMAND", Short: short, RunE: needsMember}
	command.AddCommand(members...)
	return command
}
