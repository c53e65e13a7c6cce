package store

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brainwatch/model"
)

// The colon stands apart so that this file holds no annotation itself.
const annotation = "// invariant" + ": Old (a.invariants.md)\n"

func wantNothingToScan(t *testing.T, store Store) {
	t.Helper()
	must(t, filepath.WalkDir(store.own(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if annotationStart.Match(data) || strings.HasSuffix(path, ".invariants.md") {
			t.Errorf("a scanner would read %s", store.relative(path))
		}
		return err
	}))
}

func TestPackedTextIsBinaryHiddenAndWhole(t *testing.T) {
	noise := make([]byte, 1<<16)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, data := range [][]byte{nil, []byte(annotation), append(noise, annotation...)} {
		packed := pack(data)
		if bytes.Contains(packed, []byte("invariant")) || !bytes.Contains(packed, []byte{0}) {
			t.Errorf("%d bytes were packed as text", len(data))
		}
		if back, err := unpack(packed); err != nil || !bytes.Equal(back, data) {
			t.Errorf("%d bytes came back as %d, with %v", len(data), len(back), err)
		}
	}
}

func TestNothingInTheStoreReadsAsAnAnnotation(t *testing.T) {
	store := plant(t, tree{"a.go": annotation})
	edit := model.Edit{Path: store.abs("a.go"), Before: text(annotation), After: text("new")}
	change := model.Change{Edits: []model.Edit{edit}}
	_, err := commit(store, change, Entry{Reason: annotation}, func(step string) error {
		wantNothingToScan(t, store)
		if step == "tidy" {
			return os.WriteFile(store.abs(".brainwatch-1-0.tmp"), []byte(annotation+"late"), 0o644)
		}
		return nil
	})
	must(t, err)
	wantNothingToScan(t, store)
	if ledger, _ := store.Ledger(); ledger[0].Reason != annotation {
		t.Errorf("the reason came back as %q", ledger[0].Reason)
	}
	if kept, _ := filepath.Glob(store.own("recovered", "1", "*-a.go"+packedSuffix)); len(kept) != 1 {
		t.Errorf("set aside %v, want the late save, packed", kept)
	}
}

func TestAVersion1StoreUndoesBeforeAndAfterItsConversion(t *testing.T) {
	before, after := hashOf(text(annotation)), hashOf(text("new"))
	line := fmt.Sprintf(`{"version":1,"id":1,"files":[{"path":"a.go","before":%q,"after":%q}]}`, before, after)
	store := plant(t, tree{"a.go": "new", DirName + "/objects/" + before: annotation, DirName + "/ledger.jsonl": line})
	ledger, err := store.Ledger()
	must(t, err)
	_, err = store.Reverse(ledger[0])
	must(t, err)

	_, err = commit(store, model.Change{}, Entry{}, nil)
	must(t, err)
	wantNothingToScan(t, store)
	reverse, err := store.Reverse(ledger[0])
	must(t, err)
	_, err = commit(store, reverse, Entry{Undoes: 1}, nil)
	must(t, err)
	wantTree(t, store, tree{"a.go": annotation})
}
