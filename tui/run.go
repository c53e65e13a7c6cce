// Package tui is the dashboard. Update and View touch no file: panes build
// their rows, and rows their detail, in commands, from a finished State.
package tui

import (
	"os"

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
	// Greeting is the first line of status.
	Greeting string
}

// Run shows the dashboard until the person quits.
func Run(options Options) error {
	options.Workspace.Progress = new(model.Progress)
	d := newDashboard(options)
	_, err := tea.NewProgram(d, tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond), tea.WithOutput(os.Stdout)).Run()
	if d.workspace != nil {
		d.workspace.Close()
	}
	if d.failure != nil {
		return d.failure
	}
	return err
}

// framesPerSecond trades the wait for a repaint against the cost of the renderer's ticker at rest.
const framesPerSecond = 25
