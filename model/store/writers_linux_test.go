package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// slowSave opens a.md before the step, and writes to it only once the writer waits for it.
func slowSave(t *testing.T, store Store, openAt, failAt string) func(string) error {
	var held *os.File
	return func(step string) (err error) {
		switch {
		case step == openAt && held == nil:
			held, err = os.OpenFile(store.abs("a.md"), os.O_WRONLY|os.O_APPEND, 0)
			must(t, err)
		case step == "wait":
			_, _ = held.WriteString(" and mine")
			_ = held.Close()
		case step == failAt:
			return syscall.ENOSPC
		}
		return nil
	}
}

func TestASaveUnderWayDuringTheSwapWins(t *testing.T) {
	store := plant(t, oldTree)
	if _, err := commit(store, bigChange(store), Entry{}, slowSave(t, store, "swap", "")); !errors.Is(err, ErrStale) {
		t.Errorf("got %v, want ErrStale", err)
	}
	if got := filesOf(t, store)["a.md"]; got != "a and mine" {
		t.Errorf("a.md holds %q, want the save", got)
	}
}

func TestASaveUnderWayDuringARollbackIsRescued(t *testing.T) {
	store := plant(t, oldTree)
	_, err := commit(store, bigChange(store), Entry{}, slowSave(t, store, "compare", "record"))
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want the disk's error", err)
	}
	wantTree(t, store, oldTree)
	kept, _ := filepath.Glob(store.own("recovered", "1", "*-a.md"))
	if len(kept) != 1 {
		t.Fatalf("rescued %v, want one version of a.md", kept)
	}
	if data, _ := os.ReadFile(kept[0]); string(data) != "A and mine" {
		t.Errorf("the rescued version holds %q, want the save", data)
	}
}
