//go:build unix

package contracts_test

import (
	"os"
	"sync/atomic"
	"syscall"
	"testing"

	"brainwatch/checks/contracts"
	"brainwatch/internal/sandbox"
)

func TestAnIgnoreFileThatIsAPipeIsNeverOpened(t *testing.T) {
	for pipe, want := range map[string]string{
		".gitignore":          "I-43 .gitignore:0",
		"net/.gitignore":      "I-43 .gitignore:0",
		"testdata/.gitignore": "",
	} {
		b := sandbox.New(t, cleanFiles)
		b.Edit("testdata/a = a")
		b.Commit()
		b.Edit("cli/main.go = package cli")
		b.Must(syscall.Mkfifo(b.Abs(pipe), 0o666))
		opened := watchReaders(t, b.Abs(pipe))
		if got := sandbox.Brief(b.Open().State().Findings()); got != want {
			t.Errorf("%s: found %q, want %q", pipe, got, want)
		}
		wantScope(b, contracts.ScopeQuery{}, "sockets[floor]")
		if opened.Load() {
			t.Errorf("%s was opened", pipe)
		}
	}
}

// watchReaders waits at a pipe's other end, where opening returns once somebody reads.
func watchReaders(t *testing.T, pipe string) *atomic.Bool {
	opened := new(atomic.Bool)
	go func() {
		if file, err := os.OpenFile(pipe, os.O_WRONLY, 0); err == nil {
			opened.Store(true)
			_ = file.Close()
		}
	}()
	t.Cleanup(func() {
		if file, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0); err == nil {
			_ = file.Close()
		}
	})
	return opened
}
