package store

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"brainwatch/model"
)

// longLedger has a mark that stands (1), one that is undone (2), and one that is undone and redone (3).
func longLedger(lines int, key string) []byte {
	var ledger strings.Builder
	for id := 1; id <= lines; id++ {
		rest := `"summary":"` + strings.Repeat("x", 600) + `"`
		if id <= 3 {
			rest = fmt.Sprintf(`"marks":[{"key":%q}]`, key)
		} else if undoes := map[int]int{4: 2, 5: 3, 400: 5}[id]; undoes != 0 {
			rest = fmt.Sprintf(`"undoes":%d`, undoes)
		}
		fmt.Fprintf(&ledger, "{\"version\":1,\"id\":%d,%s}\n", id, rest)
	}
	return []byte(ledger.String())
}

func wantMarks(t *testing.T, store Store, key string) {
	t.Helper()
	recent, err := store.Recent()
	must(t, err)
	marks := map[int]string{}
	for _, entry := range recent.Standing() {
		for _, mark := range entry.Marks {
			marks[entry.ID] = mark.Key
		}
	}
	if !maps.Equal(marks, map[int]string{1: key, 3: key}) || len(recent) != Retention+6 {
		t.Errorf("%d entries with the marks %v, want the tail and six more, with 1 and 3 as %q",
			len(recent), marks, key)
	}
}

func TestOldMarksHoldThoughOnlyTheTailIsRead(t *testing.T) {
	store := plant(t, tree{DirName + "/ledger.jsonl": string(longLedger(2000, "first"))})
	wantMarks(t, store, "first")
	entry, err := commit(store, model.Change{}, Entry{}, nil)
	must(t, err)
	if entry.ID != 2001 {
		t.Errorf("the next entry is %d, want 2001", entry.ID)
	}

	ledger, err := os.ReadFile(store.LedgerPath())
	must(t, err)
	copy(ledger, slices.Repeat([]byte{' '}, 1000))
	must(t, os.WriteFile(store.LedgerPath(), ledger, 0o644))
	wantMarks(t, store, "first") // so the start was not read again

	must(t, os.WriteFile(store.LedgerPath(), longLedger(2100, "another"), 0o644))
	wantMarks(t, store, "another")
}

func BenchmarkAWriteAfterManyOthers(b *testing.B) {
	for _, lines := range []int{1_000, 100_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			store := Open(b.TempDir())
			write := func() {
				if _, err := commit(store, model.Change{}, Entry{}, nil); err != nil {
					b.Fatal(err)
				}
				if _, err := store.Recent(); err != nil {
					b.Fatal(err)
				}
			}
			write()
			if err := os.WriteFile(store.LedgerPath(), longLedger(lines, "key"), 0o644); err != nil {
				b.Fatal(err)
			}
			write()
			for b.Loop() {
				write()
			}
		})
	}
}
