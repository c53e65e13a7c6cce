package sandbox

import (
	"os"

	"golang.org/x/sys/unix"
)

// memoryDir is a directory in memory, where a write waits for no disk, or "".
// A container's is often too small, or runs no scripts. $TMPDIR puts the boxes elsewhere.
func memoryDir() string {
	const dir, room = "/dev/shm", 1 << 30
	var system unix.Statfs_t
	if os.Getenv("TMPDIR") != "" || unix.Access(dir, unix.W_OK) != nil || unix.Statfs(dir, &system) != nil {
		return ""
	}
	if system.Flags&unix.ST_NOEXEC != 0 || system.Bavail*uint64(system.Bsize) < room {
		return ""
	}
	return dir
}
