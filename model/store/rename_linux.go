package store

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"
)

// exchange makes two files trade places.
func exchange(temporary, path string) error {
	return renameWith(unix.RENAME_EXCHANGE, temporary, path, exchangeInSteps)
}

// renameNew renames onto a path that must not exist.
func renameNew(from, to string) error {
	return renameWith(unix.RENAME_NOREPLACE, from, to, renameAfterLooking)
}

func renameWith(flag uint, from, to string, fallback func(from, to string) error) error {
	switch err := unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, flag); {
	case errors.Is(err, unix.EINVAL), errors.Is(err, unix.ENOSYS), errors.Is(err, unix.EOPNOTSUPP):
		return fallback(from, to)
	case err != nil:
		return &fs.PathError{Op: "rename to", Path: to, Err: err}
	}
	return nil
}
