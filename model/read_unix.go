//go:build unix

package model

import (
	"errors"
	"slices"
	"syscall"
)

// readRegular takes three system calls for a file that fits the buffer, where
// os.ReadFile takes many more; on a cold run those calls are most of the time.
// The caller has seen a regular file at path.
func readRegular(path string, buffer []byte) ([]byte, error) {
	const usualSize = 4 << 10
	// O_NONBLOCK: the file may have become a pipe since it was listed.
	fd, err := retry(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = syscall.Close(fd) }()

	// Only a scan brings a buffer, and only a scan takes a short read for the end.
	// What will be written back is read to the last byte.
	trustShortRead := buffer != nil
	for data := slices.Grow(buffer[:0], usualSize); ; {
		n, err := retry(func() (int, error) { return syscall.Read(fd, data[len(data):cap(data)]) })
		if err != nil {
			return nil, err
		}
		data = data[:len(data)+n]
		switch {
		case len(data) > MaxFileSize:
			return nil, ErrTooLarge
		case n == 0 || trustShortRead && len(data) < cap(data):
			return data, nil
		case len(data) == cap(data):
			data, err = growToSize(fd, data)
			if err != nil {
				return nil, err
			}
		}
	}
}

func growToSize(fd int, data []byte) ([]byte, error) {
	var info syscall.Stat_t
	switch err := syscall.Fstat(fd, &info); {
	case err != nil:
		return nil, err
	case info.Mode&syscall.S_IFMT != syscall.S_IFREG:
		return nil, errSpecial
	case info.Size > MaxFileSize:
		return nil, ErrTooLarge
	}
	return slices.Grow(data, max(int(info.Size)-len(data), 0)+512), nil
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
