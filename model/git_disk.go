package model

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"brainwatch/model/git"
)

// maxLinks is how many symbolic links one path may pass before it counts as a loop.
const maxLinks = 40

// A GitDisk is a commit or the index, as if it were checked out in the place of the working tree.
//
// What a checkout would leave alone shows through from the real disk: all that is outside the repository, .git, and
// the inside of each submodule. A file is read from the working tree if it has the right hash there, which is
// several times faster than asking git, and stays right while someone edits.
type GitDisk struct {
	// Commit is the hash of the commit that is shown, and "" for the index.
	Commit string

	top   string
	items map[string]git.Item
	// dirs holds the sorted names in each directory. Like the items, they are from the top.
	dirs    map[string][]string
	blobs   *git.BlobReader
	failure atomic.Pointer[error]
}

// NewGitDisk shows the items of a tree or an index of repo.
func NewGitDisk(repo git.Repo, commit string, items []git.Item) *GitDisk {
	d := &GitDisk{
		Commit: commit, top: repo.Top, blobs: repo.NewBlobReader(),
		items: make(map[string]git.Item, len(items)+1), dirs: map[string][]string{".": nil},
	}
	for _, item := range items {
		d.add(item)
	}
	d.add(git.Item{Path: ".git", Mode: git.Submodule})
	for _, names := range d.dirs {
		slices.Sort(names)
	}
	return d
}

func (d *GitDisk) add(item git.Item) {
	if !fs.ValidPath(item.Path) || item.Path == "." {
		return // git would not check it out
	}
	d.items[item.Path] = item
	for at, known := item.Path, false; !known; at = path.Dir(at) {
		dir := path.Dir(at)
		_, known = d.dirs[dir]
		d.dirs[dir] = append(d.dirs[dir], path.Base(at))
	}
}

// Err is the first failure to get a file from git. What was read from the disk is then incomplete.
func (d *GitDisk) Err() error {
	if failure := d.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// A spot is where a path leads: to a name that git holds, to a path of the real disk, or, with neither, nowhere.
type spot struct{ name, real string }

func (d *GitDisk) abs(name string) string { return filepath.Join(d.top, filepath.FromSlash(name)) }

// find follows the symbolic links on the way to abs, and with last also the one that it may end in.
func (d *GitDisk) find(abs string, last bool) spot {
	for range maxLinks {
		if !Within(d.top, abs) {
			return spot{real: abs}
		}
		name := Relative(d.top, abs)
		if _, isDir := d.dirs[name]; isDir {
			return spot{name: name}
		}
		item, found := d.itemOver(name)
		rest := name[len(item.Path):]
		switch {
		case !found, item.Mode == git.File && rest != "":
			return spot{}
		case item.Mode == git.Submodule && (rest != "" || RealDisk{}.Stat(abs).IsDir() || name == ".git"):
			return spot{real: abs}
		case item.Mode != git.Symlink, rest == "" && !last:
			return spot{name: name}
		}
		target := d.target(item)
		if !filepath.IsAbs(target) {
			target = filepath.Join(d.abs(path.Dir(item.Path)), target)
		}
		abs = filepath.Join(target, filepath.FromSlash(rest))
	}
	return spot{}
}

// itemOver returns the item at a name, or the one that stands in the place of a directory above it.
func (d *GitDisk) itemOver(name string) (git.Item, bool) {
	for ; name != "."; name = path.Dir(name) {
		if item, ok := d.items[name]; ok {
			return item, true
		}
	}
	return git.Item{}, false
}

func (d *GitDisk) target(link git.Item) string {
	target, err := os.Readlink(d.abs(link.Path))
	if err == nil && link.Holds([]byte(target)) {
		return target
	}
	data, _ := d.blob(link, nil) // Err tells
	return filepath.FromSlash(string(data))
}

func (d *GitDisk) blob(item git.Item, buffer []byte) ([]byte, error) {
	data, err := d.blobs.Read(item.Hash, MaxFileSize, buffer)
	if errors.Is(err, git.ErrBlobTooLarge) {
		return nil, &fs.PathError{Op: "read", Path: d.abs(item.Path), Err: ErrTooLarge}
	} else if err != nil {
		err = &fs.PathError{Op: "read", Path: d.abs(item.Path), Err: err}
		d.failure.CompareAndSwap(nil, &err)
	}
	return data, err
}

// Stat describes path.
func (d *GitDisk) Stat(path string) Entry {
	at := d.find(path, false)
	switch {
	case at.real != "":
		return RealDisk{}.Stat(at.real)
	case at.name == "":
		return Entry{}
	}
	entry := Entry{Name: filepath.Base(path), Kind: Directory}
	item, isItem := d.items[at.name]
	switch {
	case isItem && item.Mode == git.File:
		entry.Kind = Regular
	case isItem && item.Mode == git.Symlink:
		entry.Kind, entry.Link = BrokenLink, true
		if target, err := d.evalSymlinks(path); err == nil {
			entry.Kind = d.Stat(target).Kind
		}
	}
	return entry
}

// List returns the entries of dir, sorted by name.
func (d *GitDisk) List(dir string) ([]Entry, error) {
	at := d.find(dir, true)
	names, isDir := d.dirs[at.name]
	switch {
	case at.real != "":
		return RealDisk{}.List(at.real)
	case !isDir && d.items[at.name].Mode != git.Submodule:
		return nil, &fs.PathError{Op: "open", Path: dir, Err: fs.ErrNotExist}
	}
	entries := make([]Entry, len(names))
	for i, name := range names {
		item, isItem := d.items[Join(at.name, name)]
		switch {
		case !isItem:
			entries[i] = Entry{Name: name, Kind: Directory}
		case item.Mode == git.File:
			entries[i] = Entry{Name: name, Kind: Regular}
		default:
			entries[i] = d.Stat(d.abs(item.Path))
		}
	}
	return entries, nil
}

// Read returns the content of a regular file.
func (d *GitDisk) Read(path string, buffer []byte) ([]byte, error) {
	at := d.find(path, true)
	item, isItem := d.items[at.name]
	switch {
	case at.real != "":
		return RealDisk{}.Read(at.real, buffer)
	case !isItem || item.Mode != git.File:
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	if checkedOut := d.abs(at.name); (RealDisk{}).Stat(checkedOut).Kind == Regular {
		data, err := readRegular(checkedOut, buffer)
		if err == nil && item.Holds(data) {
			return data, nil
		}
	}
	return d.blob(item, buffer)
}

func (d *GitDisk) readlink(path string) (string, error) {
	at := d.find(path, false)
	if at.real != "" {
		return os.Readlink(at.real)
	}
	if item := d.items[at.name]; item.Mode == git.Symlink {
		return d.target(item), nil
	}
	return "", &fs.PathError{Op: "readlink", Path: path, Err: fs.ErrInvalid}
}

func (d *GitDisk) evalSymlinks(path string) (string, error) {
	at := d.find(path, true)
	switch {
	case at.real != "":
		return filepath.EvalSymlinks(at.real)
	case at.name == "":
		return "", &fs.PathError{Op: "lstat", Path: path, Err: fs.ErrNotExist}
	}
	top, err := filepath.EvalSymlinks(d.top)
	return filepath.Join(top, filepath.FromSlash(at.name)), err
}

// Tracked lists, sorted, the paths from dir of all that the commit or the index holds below it.
func (d *GitDisk) Tracked(dir string) []string {
	prefix := strings.TrimPrefix(Relative(d.top, dir)+"/", "./")
	var names []string
	for name := range d.items {
		if rest, ok := strings.CutPrefix(name, prefix); ok && name != ".git" {
			names = append(names, rest)
		}
	}
	slices.Sort(names)
	return names
}
