package watch

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// unsupported reports a file system on which others' edits give no event and no error.
func unsupported(dir string) error {
	var info unix.Statfs_t
	if unix.Statfs(dir, &info) == nil {
		switch uint32(info.Type) {
		case unix.NFS_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.V9FS_MAGIC:
			return fmt.Errorf("%s is on a network file system, which sends no events", dir)
		case unix.FUSE_SUPER_MAGIC:
			return fmt.Errorf("%s is on a FUSE file system, which sends no events for others' edits", dir)
		}
	}
	return nil
}
