// Package tui is the dashboard. Update and View touch no file: panes build
// their rows, and rows their detail, in commands, from a finished State.
package tui

import (
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks/workspace"
	"brainwatch/model"
	_ "brainwatch/tui/quiet" // see that package
)

// Options say what the dashboard shows.
type Options struct {
	Workspace workspace.Options
	Poll      bool
	Baseline  workspace.Baseline
	Settings  Settings
	// Since is the revision that the Changes pane compares with, and "" HEAD. With one, the dashboard opens there.
	Since string
	// Greeting is the first line of status.
	Greeting string
	// Commands are the writes that the palette offers beside those of the sources and the workspace.
	Commands []Command
}

// Run shows the dashboard until the person quits.
func Run(options Options) error {
	options.Workspace.Progress = new(model.Progress)
	d := newDashboard(options)
	program := tea.NewProgram(d, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond),
		tea.WithOutput(os.Stdout))
	defer takeSignals(program)()
	_, err := program.Run()
	if d.workspace != nil {
		d.workspace.AwaitWrite()
		d.workspace.Close()
	}
	if d.failure != nil {
		return d.failure
	}
	return err
}

// takeSignals keeps a signal from ending the process before the terminal is restored and a write has ended.
// Bubbletea quits on an interrupt and on SIGTERM, but knows no hangup.
func takeSignals(program *tea.Program) (release func()) {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
	signals := make(chan os.Signal, len(stops))
	signal.Reset(stops...)
	signal.Notify(signals, stops...)
	go func() {
		for received := range signals {
			if received == syscall.SIGHUP {
				program.Quit()
			}
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

// framesPerSecond trades the wait for a repaint against the cost of the renderer's ticker at rest.
const framesPerSecond = 25
