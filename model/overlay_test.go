package model_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"brainwatch/model"
)

func TestAnOverlayNeverChanges(t *testing.T) {
	dir := t.TempDir()
	saved, fresh := filepath.Join(dir, "saved.md"), filepath.Join(dir, "new", "fresh.md")
	if err := os.WriteFile(saved, []byte("saved"), 0o666); err != nil {
		t.Fatal(err)
	}
	buffer := []byte("typed")
	empty := model.NewOverlay(model.RealDisk{})
	typed := empty.With(saved, buffer).With(fresh, nil)
	closed := typed.Without(saved)
	copy(buffer, "later")
	for overlay, want := range map[*model.Overlay]string{empty: "saved", typed: "typed", closed: "saved"} {
		if got, err := model.ReadFile(overlay, saved); string(got) != want {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	want := []model.Entry{{Name: "new", Kind: model.Directory}, {Name: "saved.md", Kind: model.Regular}}
	if got, err := typed.List(dir); !slices.Equal(got, want) {
		t.Errorf("listed %v, %v; want %v", got, err, want)
	}
	if !typed.Stat(fresh).Exists() || typed.Without(fresh).Stat(filepath.Dir(fresh)).Exists() {
		t.Error("an unsaved file and its directory must exist while the overlay has it, and no longer")
	}
}
