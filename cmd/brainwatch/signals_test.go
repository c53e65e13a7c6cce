//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"brainwatch/internal/sandbox"
)

var stopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

func TestASignalLeavesNoHalfOfAWrite(t *testing.T) {
	t.Parallel()
	const files = 40
	for _, stop := range stopSignals {
		b := sandbox.New(t, "")
		b.Must(command(b, "init").Run())
		b.Must(command(b, "new", "thread", "Keys").Run())
		thread := b.Read("project-brain/threads/keys/thread.md")
		for i := range files {
			id := fmt.Sprint("keys", i)
			broken := strings.NewReplacer("id: keys", "id: "+id, "# Keys", "# Locks").Replace(thread)
			b.Write("project-brain/threads/"+id+"/thread.md", broken)
		}
		fix := command(b, "fix", "V-01")
		b.Must(fix.Start())
		ended := make(chan error, 1)
		go func() { ended <- fix.Wait() }()
		for len(ended) == 0 && !exists(b.Abs(".brainwatch/journal.json")) {
			time.Sleep(100 * time.Microsecond)
		}
		_ = fix.Process.Signal(stop)
		t.Logf("after %v, fix ended with: %v", stop, <-ended)
		for path, text := range b.Files() {
			if strings.Contains(path, ".tmp") || strings.Contains(text, "# Locks") {
				t.Fatalf("%v left %s", stop, path)
			}
		}
		if exists(b.Abs(".brainwatch/journal.json")) {
			t.Errorf("%v left the journal", stop)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestASignalRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for _, stop := range stopSignals {
		s := open(sandbox.Demo(t))
		s.press("", "8 proposals")
		s.Must(s.Command.Process.Signal(stop))
		_ = s.Wait()
		if !strings.Contains(s.Output(), "\x1b[?1049l") {
			t.Errorf("%v left the terminal on the alternate screen", stop)
		}
	}
}

func TestTheDashboardNamesWhatIsSetAside(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	b.Write(".brainwatch/recovered/1/0a-thread.md", "mine")
	open(b).press("", "1 set aside", "recovered/1/0a-thread.md")
}
