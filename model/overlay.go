package model

import (
	"bytes"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// An Overlay is a Disk with unsaved text above a base. It never changes: With and Without
// return a new one, so a snapshot keeps the text that it was made from. Paths are absolute and clean.
type Overlay struct {
	base  Disk
	files map[string][]byte
}

// NewOverlay shows base as it is.
func NewOverlay(base Disk) *Overlay { return &Overlay{base: base, files: map[string][]byte{}} }

// With returns an overlay in which path holds a copy of data. Neither the file nor its directories need exist.
func (o *Overlay) With(path string, data []byte) *Overlay {
	next := &Overlay{base: o.base, files: maps.Clone(o.files)}
	next.files[path] = bytes.Clone(data)
	return next
}

// Without returns an overlay in which path is what the base has there.
func (o *Overlay) Without(path string) *Overlay {
	next := &Overlay{base: o.base, files: maps.Clone(o.files)}
	delete(next.files, path)
	return next
}

// Stat describes path.
func (o *Overlay) Stat(path string) Entry {
	entry := o.base.Stat(path)
	if _, unsaved := o.files[path]; unsaved {
		return Entry{Name: filepath.Base(path), Kind: Regular, Link: entry.Link && entry.Kind == Regular}
	}
	if !entry.IsDir() && len(o.namesIn(path)) > 0 {
		return Entry{Name: filepath.Base(path), Kind: Directory}
	}
	return entry
}

// List returns the entries of dir, sorted by name.
func (o *Overlay) List(dir string) ([]Entry, error) {
	listed, err := o.base.List(dir)
	names := o.namesIn(dir)
	if len(names) == 0 || err != nil && o.base.Stat(dir).IsDir() {
		return listed, err
	}
	entries := slices.DeleteFunc(slices.Clone(listed), func(entry Entry) bool { return names[entry.Name] })
	for name := range names {
		entries = append(entries, o.Stat(filepath.Join(dir, name)))
	}
	slices.SortFunc(entries, byName)
	return entries, nil
}

// namesIn returns the entries of dir that are unsaved files, or lie on the way to one.
func (o *Overlay) namesIn(dir string) map[string]bool {
	names := map[string]bool{}
	for path := range o.files {
		if path != dir && Within(dir, path) {
			name, _, _ := strings.Cut(Relative(dir, path), "/")
			names[name] = true
		}
	}
	return names
}

// Read returns the unsaved text of path, or else the base's.
func (o *Overlay) Read(path string, buffer []byte) ([]byte, error) {
	data, unsaved := o.files[path]
	switch {
	case !unsaved:
		return o.base.Read(path, buffer)
	case len(data) > MaxFileSize:
		return nil, &fs.PathError{Op: "read", Path: path, Err: ErrTooLarge}
	}
	return append(buffer[:0], data...), nil
}
