package tui

import (
	"fmt"
	"os"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"brainwatch/checks"
)

// copyPath asks the terminal, which works over ssh too. No answer comes, and tmux drops the request by default.
func (d *dashboard) copyPath() tea.Cmd {
	path := d.state.Show(d.current().selected().file)
	d.say(checks.Attention, "Asked the terminal to copy %s", path)
	return copyText(path)
}

func copyText(text string) tea.Cmd {
	return func() tea.Msg {
		fmt.Fprint(os.Stdout, ansi.SetSystemClipboard(text))
		return nil
	}
}
