package main

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"

	"brainwatch/internal/sandbox"
)

func TestSeatsRecordedFromParallelProcessesAreAllKept(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	results := map[string]string{}
	for _, seat := range []string{"correctness", "cleanliness", "spec-compliance", "duplicates", "quality"} {
		results[seat] = b.Read(".review/retry-wait/round-1/" + seat + ".json")
	}
	b.Edit("rm .review/retry-wait/round-1")
	var seats sync.WaitGroup
	for seat, result := range results {
		seats.Go(func() {
			record := command(b, "review", "record", "retry-wait", seat)
			record.Stdin = strings.NewReader(result)
			if output, err := record.CombinedOutput(); err != nil {
				t.Errorf("%s: %v: %s", seat, err, output)
			}
		})
	}
	seats.Wait()
	status, _ := command(b, "review", "status", "retry-wait").Output()
	ledger := b.Open().State().Ledger
	if !strings.Contains(string(status), "r1:correctness:1, r1:quality:1") || len(ledger) != len(results) {
		t.Errorf("the status is\n%s\nwith the ledger %v", status, ledger)
	}
}

func TestTwoProcessesAndAnEditorLoseNoUpdate(t *testing.T) {
	t.Parallel()
	const brief, rounds = "vault/briefs/backoff.md", 8
	b := sandbox.Demo(t)
	b.Edit("rm deliver", "rm docs", "rm .review", "rm .ai")
	var mu sync.Mutex
	var kept []string
	var writers sync.WaitGroup
	for _, writer := range []string{"first", "second", "editor"} {
		writers.Go(func() {
			for i := range rounds {
				name := fmt.Sprintf("%s_%d", writer, i)
				var err error
				if writer == "editor" {
					_ = command(b, "--version").Run() // keeps pace with the others
					err = appendTo(b.Abs(brief), name+"\n")
				} else {
					err = command(b, "set", "backoff", name+"=x").Run()
				}
				mu.Lock()
				if err == nil {
					kept = append(kept, name)
				}
				mu.Unlock()
			}
		})
	}
	writers.Wait()
	all := b.Read(brief)
	rescued, _ := fs.Glob(os.DirFS(b.Dir), ".brainwatch/recovered/*/*")
	for _, path := range rescued {
		all += b.Read(path)
	}
	for _, name := range kept {
		if !strings.Contains(all, name) {
			t.Errorf("%s was written, and is lost", name)
		}
	}
	if entries := len(b.Open().State().Ledger); len(kept) < 2*rounds || entries != len(kept)-rounds {
		t.Errorf("%d writes succeeded, and the ledger has %d entries", len(kept), entries)
	}
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	_, err = file.WriteString(text)
	return err
}
