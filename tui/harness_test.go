package tui

import (
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

// A harness runs the dashboard without a terminal: each command to its end, and the clock only when told.
type harness struct {
	*sandbox.Box
	*dashboard
	now time.Time
}

func start(t testing.TB, b *sandbox.Box, width, height int) *harness {
	return startWith(t, b, Options{}, width, height)
}

func startWith(t testing.TB, b *sandbox.Box, options Options, width, height int) *harness {
	return startOn(t, b, b.Watch(false), options, width, height)
}

// startEmpty opens a place that need not have a source.
func startEmpty(t testing.TB, b *sandbox.Box) *harness {
	options := b.Options()
	options.AllowEmpty = true
	w, err := workspace.Watch(options, false)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return startOn(t, b, w, Options{}, 80, 24)
}

func startOn(t testing.TB, b *sandbox.Box, w *workspace.Workspace, options Options, width, height int) *harness {
	options.Workspace = b.Options()
	options.Settings, _ = parseSettings(nil)
	d := newDashboard(options)
	h := &harness{Box: b, dashboard: d, now: sandbox.Epoch}
	h.clock = func() time.Time { return h.now }
	h.after = func(_ time.Duration, msg tea.Msg) tea.Cmd { return func() tea.Msg { return msg } }
	h.workspace = w
	t.Helper()
	h.send(tea.WindowSizeMsg{Width: width, Height: height})
	h.sync()
	return h
}

func (h *harness) send(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, command := range batch {
			h.send(command())
		}
	} else if _, command := h.Update(msg); command != nil {
		h.send(command())
	}
}

// sync shows the files as they are now.
func (h *harness) sync() {
	h.workspace.Sync()
	if state := h.workspace.Settle(); state != h.state {
		h.send(event(func(d *dashboard) tea.Cmd { return d.show(state, headlineOf(state, d.options.Baseline)) }))
	}
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "space": tea.KeySpace,
	"ctrl+p": tea.KeyCtrlP, "ctrl+f": tea.KeyCtrlF, "ctrl+u": tea.KeyCtrlU,
	"ctrl+s": tea.KeyCtrlS, "ctrl+j": tea.KeyCtrlJ, "shift+tab": tea.KeyShiftTab, "down": tea.KeyDown, "up": tea.KeyUp,
}

func keyNamed(name string) tea.KeyMsg {
	if kind, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: kind}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}
}

// keys presses keys at a person's pace. A longer word arrives at once, as typed text does.
func (h *harness) keys(names ...string) {
	for _, name := range names {
		h.now = h.now.Add(time.Second)
		h.send(keyNamed(name))
		h.sync()
	}
}

var timing = regexp.MustCompile(` +(● watching \d+ files).*`)

func (h *harness) screen() string { return timing.ReplaceAllString(h.View(), "  $1") }

// see demands that the screen shows each text, or with a leading "!" that it does not.
func (h *harness) see(texts ...string) {
	h.Helper()
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(h.View(), wanted) == absent {
			h.Fatalf("want %q on:\n%s", text, h.View())
		}
	}
}

const (
	keysThread  = "project-brain/threads/signing-keys/thread.md"
	limitThread = "project-brain/threads/payload-limits/thread.md"
)

func demo(t *testing.T) *harness { return start(t, sandbox.Demo(t), 120, 35) }
