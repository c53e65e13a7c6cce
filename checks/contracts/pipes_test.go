//go:build unix

package contracts_test

import (
	"syscall"
	"testing"
	"time"

	"brainwatch/checks/contracts"
	"brainwatch/internal/sandbox"
)

func TestAnIgnoreFileThatIsAPipeIsNeverOpened(t *testing.T) {
	for pipe, want := range map[string]string{".gitignore": "I-43 .gitignore:0", "net/.gitignore": "I-43 .gitignore:0", "testdata/.gitignore": ""} {
		b := sandbox.New(t, cleanFiles)
		b.Edit("testdata/a = a")
		b.Commit()
		b.Edit("cli/main.go = package cli")
		b.Must(syscall.Mkfifo(b.Abs(pipe), 0o666))
		began := time.Now()
		if got := sandbox.Brief(b.Open().State().Findings()); got != want {
			t.Errorf("%s: found %q, want %q", pipe, got, want)
		}
		wantScope(b, contracts.ScopeQuery{}, "sockets[floor]")
		if took := time.Since(began); took > 30*time.Second {
			t.Fatalf("%s: took %s, so git waited on the pipe", pipe, took)
		}
	}
}
