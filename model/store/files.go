package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// writeNew creates a file and forces it to the disk, or leaves none. With a mode of 0 the umask decides.
func writeNew(path string, data []byte, mode fs.FileMode) error {
	creation := fs.FileMode(0o666)
	if mode != 0 {
		creation = 0o600
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, creation)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err == nil && mode != 0 {
		err = file.Chmod(mode)
	}
	if err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = remove(path)
	}
	return err
}

// publish writes one of the store's own files so that it is whole or absent.
// They are private, since they hold copies of files that may be.
func publish(path string, data []byte) error {
	temporary := path + ".tmp"
	_ = remove(temporary)
	if err := writeNew(temporary, data, 0o600); err != nil {
		return err
	}
	return rename(temporary, path)
}

// syncDirs makes renames durable where the system can.
func syncDirs(dirs ...string) {
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		if file, err := os.Open(dir); err == nil {
			_ = file.Sync()
			_ = file.Close()
		}
	}
}

// readRegular reads a file, but no link, device or pipe.
func readRegular(path string) ([]byte, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, notRegular(path)
	}
	return os.ReadFile(path)
}

func notRegular(path string) error { return fmt.Errorf("%s is not a regular file", path) }

// modeAt is 0 for what is not a file.
func modeAt(path string) fs.FileMode {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		return info.Mode()
	}
	return 0
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// resolve follows the symbolic links in the part of path that exists.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// exchangeInSteps is for systems without an atomic exchange. The path is never
// absent where hard links work, and recovery knows the spare name.
func exchangeInSteps(temporary, path string) error {
	spare := spareName(temporary)
	if os.Link(path, spare) != nil {
		if err := rename(path, spare); err != nil {
			return err
		}
	}
	if err := rename(temporary, path); err != nil {
		return err
	}
	return rename(spare, temporary)
}

// settleExchange leaves an interrupted exchangeInSteps either done or not begun.
func settleExchange(temporary, path string) error {
	switch spare := spareName(temporary); {
	case !exists(spare):
		return nil
	case !exists(path):
		return rename(spare, path)
	case exists(temporary):
		return remove(spare)
	default:
		return rename(spare, temporary)
	}
}

func spareName(temporary string) string { return temporary + ".old" }

// renameAfterLooking is for systems that cannot refuse to overwrite.
func renameAfterLooking(from, to string) error {
	source, err := os.Lstat(from)
	if err != nil {
		return err
	}
	if target, err := os.Lstat(to); err == nil && !os.SameFile(source, target) {
		return &fs.PathError{Op: "rename to", Path: to, Err: fs.ErrExist}
	}
	return rename(from, to)
}
