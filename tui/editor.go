package tui

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/mattn/go-shellwords"

	"brainwatch/checks"
)

// Editor is the command that opens files. It may hold arguments.
func Editor() string {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	return cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback)
}

// editorCommand passes the file as an argument of its own, so that no name is ever read by a shell.
func editorCommand(editor, file string, line int) *exec.Cmd {
	_, words, err := shellwords.ParseWithEnvs(filepath.ToSlash(editor)) // on Windows a backslash escapes nothing
	if err != nil || len(words) == 0 {
		words = []string{editor} // running it names the fault
	}
	args := []string{fmt.Sprintf("+%d", max(line, 1)), file}
	switch name, place := strings.TrimSuffix(filepath.Base(words[0]), ".exe"), fmt.Sprintf("%s:%d", file, max(line, 1)); {
	case slices.Contains([]string{"code", "code-insiders", "codium", "cursor", "windsurf"}, name):
		args = []string{"--goto", place}
	case slices.Contains([]string{"subl", "zed", "hx", "helix"}, name):
		args = []string{place}
	case name == "notepad" || name == "open":
		args = []string{file}
	}
	if runtime.GOOS == "windows" {
		return exec.Command(words[0], append(words[1:], args...)...)
	}
	return exec.Command("sh", append([]string{"-c", editor + ` "$@"`, "sh"}, args...)...)
}

func (d *dashboard) selectedFile() *item {
	selected := d.current().selected()
	if selected == nil || selected.file == "" {
		d.say(checks.Attention, "This row has no file.")
		return nil
	}
	return selected
}

func (d *dashboard) edit() tea.Cmd {
	selected := d.selectedFile()
	if selected == nil {
		return nil
	}
	if selected.artifact != nil && selected.artifact.Sealed {
		d.say(checks.Attention, "This exploration is sealed while its inquiry is open.")
		return nil
	}
	return tea.ExecProcess(editorCommand(Editor(), selected.file, selected.line), func(err error) tea.Msg {
		return event(func(d *dashboard) tea.Cmd {
			if err != nil {
				d.say(checks.Bad, "✖ %s failed (%v). Set $VISUAL or $EDITOR.", Editor(), err)
			}
			return d.resume()
		})
	})
}

// copyPath asks the terminal, which works over ssh too. No answer comes, and tmux drops the request by default.
func (d *dashboard) copyPath() tea.Cmd {
	selected := d.selectedFile()
	if selected == nil {
		return nil
	}
	path := d.state.Show(selected.file)
	d.say(checks.Attention, "Asked the terminal to copy %s", path)
	return func() tea.Msg {
		fmt.Fprint(os.Stdout, ansi.SetSystemClipboard(path))
		return nil
	}
}
