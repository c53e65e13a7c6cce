package model

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"path/filepath"
	"slices"
	"syscall"
)

// The offsets in a linux_dirent64.
const (
	direntLength = 16
	direntType   = 18
	direntName   = 19
)

// listDirectory spares the file object and the allocations of os.ReadDir, since a brain has a directory for each thread.
func listDirectory(dir string) ([]Entry, error) {
	fd, err := retry(func() (int, error) {
		return syscall.Open(dir, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_DIRECTORY, 0)
	})
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: err}
	}
	defer func() { _ = syscall.Close(fd) }()

	entries := []Entry{}
	var buffer [8 << 10]byte
	for {
		n, err := retry(func() (int, error) { return syscall.ReadDirent(fd, buffer[:]) })
		if err != nil {
			return nil, &fs.PathError{Op: "list", Path: dir, Err: err}
		} else if n == 0 {
			slices.SortFunc(entries, byName)
			return entries, nil
		}
		for records := buffer[:n]; len(records) > 0; records = records[binary.NativeEndian.Uint16(records[direntLength:]):] {
			name := records[direntName : direntName+bytes.IndexByte(records[direntName:], 0)]
			if string(name) != "." && string(name) != ".." {
				entries = appendDirent(entries, dir, string(name), records[direntType])
			}
		}
	}
}

func appendDirent(entries []Entry, dir, name string, kind byte) []Entry {
	switch kind {
	case syscall.DT_REG:
		return append(entries, Entry{Name: name, Kind: Regular})
	case syscall.DT_DIR:
		return append(entries, Entry{Name: name, Kind: Directory})
	}
	if entry := (RealDisk{}).Stat(filepath.Join(dir, name)); entry.Exists() {
		return append(entries, entry)
	}
	return entries
}
