package tui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"brainwatch/internal/sandbox"
	"brainwatch/views/screen"
)

var colours = regexp.MustCompile("\x1b\\[[0-9;]*m")

var scenes = map[string]string{
	"violations":  "j j j",
	"threads":     "2",
	"graph":       "ctrl+p jitter enter j",
	"proposals":   "4 j",
	"rebuild":     "5",
	"plan":        "6",
	"review":      "7",
	"blocked-arc": "2 /lost enter t",
	"apply-all":   "4 A",
	"answer":      "7 j a",
	"search":      "ctrl+f weekend",
	"tasks":       "8",
	"task-finish": "8 t",
	"changes":     "9",
	"commits":     "ctrl+p jitter enter L",
	"create":      "ctrl+p payload enter c",
	"palette":     "ctrl+p payload enter :",
	"form":        "ctrl+p payload enter :parked enter Later enter",
	"form-move":   "ctrl+p payload enter m signing-keys",
	"help":        "?",
}

func TestGoldenScreens(t *testing.T) {
	b := sandbox.Demo(t)
	for name, keys := range scenes {
		for _, size := range [][2]int{{80, 24}, {160, 45}} {
			h := start(t, b, size[0], size[1])
			h.keys(strings.Fields(keys)...)
			sandbox.Golden(t, fmt.Sprintf("../testdata/screens/%s-%dx%d.txt", name, size[0], size[1]), h.screen()+"\n")
		}
	}
}

func TestEveryScreenFitsEveryTerminalWithHostileAndWideText(t *testing.T) {
	b := sandbox.Demo(t)
	const hostile = "\x1b]0;owned\a\x1b[2J\u009b1m 缓存キー🙂"
	const thread = "project-brain/threads/retry-schedule/thread.md"
	wide := strings.Repeat("長", 90)
	b.Edit(
		thread+` | title: How long do we keep retrying? | title: "\e[31m 缓存キー🙂`+wide+`"`,
		thread+" | Receivers | &#27;[8m &#x1b;]0;owned&#7; \t"+hostile+wide,
		"project-brain/threads/ordering/"+hostile+".md = x",
	)
	for _, keys := range scenes {
		h := start(t, b, 80, 24)
		h.theme = screen.NewTheme(screen.Palettes["dark"], termenv.ANSI256)
		h.keys(strings.Fields(keys)...)
		for _, size := range [][2]int{{0, 0}, {3, 9}, {20, 8}, {81, 25}, {100, 12}, {200, 55}} {
			h.send(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			lines := strings.Split(h.View(), "\n")
			for _, line := range lines {
				if ansi.StringWidth(line) > size[0] || len(lines) > max(size[1], 1) {
					t.Fatalf("%q at %v overflows:\n%s", keys, size, h.View())
				}
				text := colours.ReplaceAllString(line, "")
				if strings.ContainsAny(text, "\x1b\a\u009b\t") || strings.Contains(line, "\x1b[8m") {
					t.Fatalf("%q at %v lets a control through: %q", keys, size, line)
				}
			}
		}
	}
}
