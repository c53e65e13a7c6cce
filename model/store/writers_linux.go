package store

import (
	"errors"

	"golang.org/x/sys/unix"
)

// openForWriting asks for a read lease, which the kernel denies while anyone may write to the file.
// It is false where that cannot be told.
func openForWriting(path string) bool {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(fd) }()
	if _, err = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_RDLCK); err == nil {
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETLEASE, unix.F_UNLCK)
	}
	return errors.Is(err, unix.EAGAIN) && !onNetwork(fd)
}

// onNetwork names the file systems that deny a lease for reasons of their own.
func onNetwork(fd int) bool {
	var system unix.Statfs_t
	if unix.Fstatfs(fd, &system) != nil {
		return true
	}
	kind := uint32(system.Type)
	return kind == unix.NFS_SUPER_MAGIC || kind == unix.CIFS_SUPER_MAGIC || kind == unix.SMB2_SUPER_MAGIC
}
