package model

import (
	"os"
	"path/filepath"

	"brainwatch/model/git"
)

// What a Disk's three methods do not tell is asked here: of the GitDisk behind it if there is one, else of
// the checkout.

// A Wrapper is a Disk that reads through another.
type Wrapper interface {
	Unwrap() Disk
}

// FromGit returns the commit or index that a disk shows, and nil for the working tree.
func FromGit(disk Disk) *GitDisk {
	if wrapper, ok := disk.(Wrapper); ok {
		return FromGit(wrapper.Unwrap())
	}
	held, _ := disk.(*GitDisk)
	return held
}

// EvalSymlinks is filepath.EvalSymlinks on a disk. It fails for what only a draft or an overlay has.
func EvalSymlinks(disk Disk, path string) (string, error) {
	if held := FromGit(disk); held != nil {
		return held.evalSymlinks(path)
	}
	return filepath.EvalSymlinks(path)
}

// Readlink is os.Readlink on a disk.
func Readlink(disk Disk, path string) (string, error) {
	if held := FromGit(disk); held != nil {
		return held.readlink(path)
	}
	return os.Readlink(path)
}

// tracked is git.Tracked on a disk.
func tracked(disk Disk, dir string) ([]string, error) {
	if held := FromGit(disk); held != nil {
		return held.Tracked(dir), nil
	}
	return git.Tracked(dir)
}
