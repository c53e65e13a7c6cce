//go:build unix

package model

import (
	"errors"
	"slices"
	"syscall"
)

// readRegular takes four system calls where os.ReadFile takes more; on a cold
// run those calls are most of the time.
func readRegular(path string, buffer []byte) ([]byte, error) {
	// O_NONBLOCK: the file may have become a pipe since it was listed.
	fd, err := retry(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = syscall.Close(fd) }()

	var info syscall.Stat_t
	if err := syscall.Fstat(fd, &info); err != nil {
		return nil, err
	}
	if info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		return nil, errSpecial
	}
	if info.Size > MaxFileSize {
		return nil, ErrTooLarge
	}
	data := slices.Grow(buffer[:0], int(info.Size)+1)
	for {
		n, err := retry(func() (int, error) { return syscall.Read(fd, data[len(data):cap(data)]) })
		if err != nil {
			return nil, err
		}
		data = data[:len(data)+n]
		switch {
		case n == 0 || int64(len(data)) == info.Size:
			return data, nil
		case len(data) > MaxFileSize:
			return nil, ErrTooLarge
		}
		data = slices.Grow(data, 4096)
	}
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
