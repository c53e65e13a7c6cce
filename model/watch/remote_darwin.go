package watch

import (
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

// unsupported reports a file system on which others' edits give no event and no error.
func unsupported(dir string) error {
	var info unix.Statfs_t
	if unix.Statfs(dir, &info) != nil {
		return nil
	}
	kind := unix.ByteSliceToString(info.Fstypename[:])
	if info.Flags&unix.MNT_LOCAL == 0 || strings.Contains(kind, "fuse") {
		return fmt.Errorf("%s is on a network or FUSE file system, which sends no events", dir)
	}
	return nil
}
