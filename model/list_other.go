//go:build !linux

package model

import "os"

func listDirectory(dir string) ([]Entry, error) {
	found, err := os.ReadDir(dir)
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = entryOf(dir, entry.Name(), entry.Type())
	}
	return entries, err
}
