package store

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"brainwatch/model"
)

var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\.|$)`)

// CheckNames refuses a Change that brings in a name that Windows keeps for a device.
// It does so on every system, since git cannot check such a repository out there.
func CheckNames(change model.Change) error {
	var created []string
	for _, edit := range change.Edits {
		if !edit.Before.Exists {
			created = append(created, edit.Path)
		}
	}
	for _, move := range change.Moves {
		if filepath.Base(move.From) == filepath.Base(move.To) {
			created = append(created, filepath.Dir(move.To))
		} else {
			created = append(created, move.To)
		}
	}
	for _, path := range created {
		for ; path != filepath.Dir(path); path = filepath.Dir(path) {
			if name := filepath.Base(path); deviceName.MatchString(name) && !listed(path) {
				return fmt.Errorf("%w: %q cannot be a file's name on Windows; choose another", ErrRefused, name)
			}
		}
	}
	return nil
}

// listed asks the directory, since on Windows a device exists in every one.
func listed(path string) bool {
	entries, _ := os.ReadDir(filepath.Dir(path))
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == filepath.Base(path) })
}
