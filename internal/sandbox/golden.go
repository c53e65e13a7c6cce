package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

// Golden compares a text with a committed file. `make generate` writes the file instead.
func Golden(t *testing.T, path, got string) {
	t.Helper()
	if os.Getenv("BRAINWATCH_GENERATE") != "" {
		_ = os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile(path); string(want) != got {
		diff := udiff.Unified(path, "now", string(want), got)
		t.Errorf("%s is stale; if the change is meant, run `make generate`:\n%s", path, diff)
	}
}
