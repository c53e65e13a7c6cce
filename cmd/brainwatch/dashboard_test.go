//go:build unix

package main

import (
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/internal/terminal"
)

type session struct {
	*sandbox.Box
	*terminal.Session
}

func open(b *sandbox.Box, args ...string) session {
	brainwatch := command(b, args...)
	brainwatch.Env = append(brainwatch.Env, "EDITOR=echo >'"+b.Abs("../opened")+"'")
	running, err := terminal.Start(brainwatch, 80, 24)
	b.Must(err)
	b.Cleanup(running.Close)
	return session{b, running}
}

// keyEnd is a sequence that means nothing. Without it, two keys that a busy dashboard reads at once are a paste to it.
const keyEnd = "\x1b[0z"

// press sends a key, and waits for what must then be on the screen.
func (s session) press(key string, texts ...string) {
	s.Helper()
	if key != "" && key != "\x1b" { // an escape would become part of the sequence
		key += keyEnd
	}
	s.Type(key)
	for _, text := range texts {
		s.Must(s.Await(text))
	}
}

// tooEarly holds what the dashboard says to a write key that came too soon, and a key that only clears the message.
var tooEarly = map[string]string{
	"The screen has just changed": "h",
	"The detail is still loading": "h",
	"The diff has just changed":   "\x1b[5~", // page up
	"The diff was not up yet":     "\x1b[5~",
}

// write presses a write key, and again for as long as the dashboard says that it came too soon.
// The text done must be new on the screen.
func (s session) write(key, done string, texts ...string) {
	s.Helper()
	for range 500 {
		s.press(key)
		refusal := s.awaitAnswer(done)
		if refusal == "" {
			s.press("", texts...)
			return
		}
		s.press(tooEarly[refusal], "!"+refusal)
	}
	s.Fatalf("%q is refused for ever on:\n%s", key, s.Screen())
}

func (s session) awaitAnswer(done string) (refusal string) {
	s.Helper()
	s.Must(s.Until(done, func() bool {
		screen := s.Screen()
		for message := range tooEarly {
			if terminal.Shows(screen, message) {
				refusal = message
			}
		}
		return refusal != "" || terminal.Shows(screen, done)
	}))
	return refusal
}

func TestAnEditShowsUpIsFixedWithAKeyAndUndone(t *testing.T) {
	t.Parallel()
	for mode, flags := range map[string][]string{"watching": nil, "polling": {"--poll"}} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			const thread = "project-brain/threads/keys/thread.md"
			b := sandbox.New(t, "")
			b.Must(command(b, "init").Run())
			b.Must(command(b, "new", "thread", "Keys").Run())
			s := open(b, flags...)
			s.press("", "✓ clean", mode, "[2 Threads")
			s.press("1", "Nothing is wrong")
			b.Edit(thread + " | # Keys | # Locks\x1b]0;owned\a")
			broken := b.Files()
			s.press("", "✖ 1", "V-01", "+ # Keys", "a apply fix")
			s.write("a", "✓ clean", "u undoes it")
			b.WantText(thread, "# Keys\n")
			s.press("u", "✖ 1", "undid entry 3", "+ # Keys")
			b.WantFiles(broken)
			s.press("e")
			b.Must(s.Until("the editor's end", func() bool { return strings.Count(s.Output(), "\x1b[?1049h") > 1 }))
			s.press("?", "Keys", "apply what the detail shows")
			b.WantText("../opened", "+16 "+b.Abs(thread))
			if strings.Contains(s.Output(), "\x1b]0;owned") {
				t.Error("an escape sequence of the file reached the terminal")
			}
		})
	}
}

func TestTriageIsRememberedAfterARestart(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	s := open(b)
	s.press("", "8 proposals")
	s.press("4", "Needs a person")
	s.press("j", "I2: VERIFY → DONE")
	s.press("j", "fixed-retries: proposed → superseded")
	s.press("n", "Graph › fixed-retries", "→ arc")
	s.press("j", "arcs/no-lost-events.md")
	s.press("\r", "› no-lost-events", "▸ ● No lost events")
	s.press("j", "scopes/reliability.md")
	s.press("\r", "fixed-retries › no-lost-events › reliability")
	s.press("\x1b", "!› reliability")
	s.press("4", "+ status:  superseded")
	s.write("a", "7 proposals", "lanes: decided → specified")
	s.write("d", "Why decline")
	s.press("too early", "too early")
	s.write("\r", "6 proposals")
	s.press("q")
	b.Must(s.Wait())

	s = open(b)
	s.press("", "6 proposals")
	s.press("4", "Needs a person")
	s.press("G", "Declined", "too early")
	b.WantText("vault/briefs/fixed-retries.md", "status:  superseded      # until the numbers are in")
}

func TestOnceAsksNothingOfATerminalThatNeverAnswers(t *testing.T) {
	t.Parallel()
	s := open(sandbox.Demo(t), "--once")
	if status := exitStatus(s.Wait()); status != 1 || !strings.Contains(s.Output(), "7 errors") {
		t.Errorf("exit status %d after %q, want 1 after the report", status, s.Output())
	}
	if strings.Contains(s.Output(), "\x1b]11;?") || strings.Contains(s.Output(), "\x1b[6n") {
		t.Errorf("it queried the terminal, and so waited for an answer: %q", s.Output())
	}
}

func TestTheDashboardWithoutASourceOffersInit(t *testing.T) {
	t.Parallel()
	s := open(sandbox.New(t, ""), ".")
	s.press("", "There is no source here yet", "init brain", "brainwatch demo")
	s.press("\r", "(new)")
	s.write("\r", "started a brain", "2 Threads")
	s.press(":setup\r", "Connect what?")
	s.press("\x1b", "!Connect what?")
	s.press("q")
	if status := exitStatus(s.Wait()); status != 0 {
		t.Errorf("exit status %d, want 0", status)
	}
}
