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
	name := strings.TrimSuffix(filepath.Base(words[0]), ".exe")
	place := fmt.Sprintf("%s:%d", file, max(line, 1))
	switch {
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

func whyNotEdit(d *dashboard) string {
	if artifact := d.selectedOrZero().artifact; artifact != nil && artifact.Sealed {
		return "This exploration is sealed while its inquiry is open."
	}
	return needsFile(d)
}

func (d *dashboard) edit() tea.Cmd {
	selected := d.current().selected()
	return openEditor(selected.file, selected.line)
}

func openEditor(file string, line int) tea.Cmd {
	return tea.ExecProcess(editorCommand(Editor(), file, line), func(err error) tea.Msg {
		return event(func(d *dashboard) tea.Cmd {
			if err != nil {
				d.say(checks.Bad, "✖ %s failed (%v). Set $VISUAL or $EDITOR.", Editor(), err)
			}
			return d.resume()
		})
	})
}
