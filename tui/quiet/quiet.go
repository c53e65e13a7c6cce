// Package quiet keeps bubbletea from querying the terminal as the program
// starts, which stalls every command for seconds on a pty that never answers.
// Go runs this init before bubbletea's only because its import path sorts first
// and it imports nothing but lipgloss. Nothing in brainwatch reads the value.
package quiet

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
