package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// MaxFileSize is the size above which a file is reported instead of read.
const MaxFileSize = 16 << 20

// ErrTooLarge is the cause for a file above MaxFileSize.
var ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)

var errSpecial = errors.New("it is a pipe, socket or device, and those are never opened")

// EntryKind says what a path holds, with symbolic links followed.
type EntryKind uint8

// The kinds of entry.
const (
	Missing EntryKind = iota
	Regular
	Directory
	Special    // a pipe, socket or device
	BrokenLink // a symbolic link to nothing, or a loop of them
)

// An Entry is one name in a directory.
type Entry struct {
	Name string
	Kind EntryKind
	Link bool
}

// Exists reports whether the name is taken.
func (e Entry) Exists() bool { return e.Kind != Missing }

// IsDir reports whether the entry is a directory or a link to one.
func (e Entry) IsDir() bool { return e.Kind == Directory }

// A Disk is the files as they are, or as a Draft would leave them. Paths are absolute.
type Disk interface {
	Stat(path string) Entry
	// List returns the entries of dir, sorted by name.
	List(dir string) ([]Entry, error)
	// Read returns the content of a regular file, in buffer if that is large enough.
	Read(path string, buffer []byte) ([]byte, error)
}

// ReadFile reads a path of which nothing is known yet, and opens it only if it is a regular file.
func ReadFile(disk Disk, path string) ([]byte, error) {
	switch disk.Stat(path).Kind {
	case Regular:
		return disk.Read(path, nil)
	case Directory:
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is a directory")}
	case Special:
		return nil, &fs.PathError{Op: "read", Path: path, Err: errSpecial}
	default:
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
}

// RealDisk is the operating system's files.
type RealDisk struct{}

// Stat describes path; what cannot be looked at is missing.
func (RealDisk) Stat(path string) Entry {
	info, err := os.Lstat(path)
	if err != nil {
		return Entry{}
	}
	return entryOf(filepath.Dir(path), filepath.Base(path), info.Mode())
}

// List returns the entries of dir, sorted by name.
func (RealDisk) List(dir string) ([]Entry, error) {
	found, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(found))
	for i, entry := range found {
		entries[i] = entryOf(dir, entry.Name(), entry.Type())
	}
	return entries, nil
}

// Read returns the content of a regular file.
func (RealDisk) Read(path string, buffer []byte) ([]byte, error) {
	data, err := readRegular(path, buffer)
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: cause(err)}
	}
	return data, nil
}

func entryOf(dir, name string, mode fs.FileMode) Entry {
	entry := Entry{Name: name, Link: mode&fs.ModeSymlink != 0}
	if entry.Link {
		target, err := os.Stat(filepath.Join(dir, name))
		if err != nil {
			entry.Kind = BrokenLink
			return entry
		}
		mode = target.Mode()
	}
	switch {
	case mode.IsDir():
		entry.Kind = Directory
	case mode.IsRegular():
		entry.Kind = Regular
	default:
		entry.Kind = Special
	}
	return entry
}

// cause drops the absolute path from an error, since a finding already names the file.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
