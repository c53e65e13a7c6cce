// Package terminal runs a program in a pty behind a terminal emulator, for tests, benchmarks and the README's picture.
package terminal

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// patience is only how long a hung program is waited for; nothing is timed by it.
const patience = time.Minute

// A Session is a running program and its screen. The terminal never answers a query.
type Session struct {
	Command *exec.Cmd

	tty     *os.File
	painted chan struct{}
	ended   chan struct{}

	mu       sync.Mutex
	emulator *vt.Emulator
	output   []byte
}

// Start runs a command on a screen of some size.
func Start(command *exec.Cmd, width, height int) (*Session, error) {
	tty, err := pty.StartWithSize(command, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	if err != nil {
		return nil, err
	}
	s := &Session{
		Command:  command,
		tty:      tty,
		emulator: vt.NewEmulator(width, height),
		painted:  make(chan struct{}, 1),
		ended:    make(chan struct{}),
	}
	go func() { _, _ = io.Copy(io.Discard, s.emulator) }()
	go s.paint()
	return s, nil
}

func (s *Session) paint() {
	defer close(s.ended)
	for buffer := make([]byte, 1<<16); ; {
		n, err := s.tty.Read(buffer)
		s.mu.Lock()
		_, _ = s.emulator.Write(buffer[:n])
		s.output = append(s.output, buffer[:n]...)
		s.mu.Unlock()
		select {
		case s.painted <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

// Screen is the text on the screen.
func (s *Session) Screen() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Inspect lends the emulator, for its cells.
func (s *Session) Inspect(look func(*vt.Emulator)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	look(s.emulator)
}

// Output is every byte that the program has written.
func (s *Session) Output() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.output)
}

// Type sends keys.
func (s *Session) Type(keys string) { _, _ = s.tty.WriteString(keys) }

// Await waits until the screen shows a text, or with a leading "!" until it does not.
func (s *Session) Await(text string) error {
	return s.Until(strconv.Quote(text), func() bool { return Shows(s.Screen(), text) })
}

// Shows reports whether a screen has a text, or with a leading "!" that it has not.
func Shows(screen, text string) bool {
	text, absent := strings.CutPrefix(text, "!")
	return strings.Contains(screen, text) != absent
}

// Until waits for something that the program's output brings about.
func (s *Session) Until(what string, holds func() bool) error {
	deadline := time.After(patience)
	for over := false; !holds(); {
		if over {
			return fmt.Errorf("waited in vain for %s on:\n%s", what, s.Screen())
		}
		select {
		case <-s.painted:
		case <-s.ended:
			over = true
		case <-deadline:
			over = true
		}
	}
	return nil
}

// Wait waits for the program to end by itself.
func (s *Session) Wait() error {
	killer := time.AfterFunc(patience, func() { _ = s.Command.Process.Kill() })
	defer killer.Stop()
	<-s.ended
	defer func() { _ = s.tty.Close() }()
	return s.Command.Wait()
}

// Close ends the program as ctrl+c does.
func (s *Session) Close() {
	s.Type("\x03")
	_ = s.Wait()
}
