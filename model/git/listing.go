package git

import (
	"crypto/sha1" //nolint:gosec // it is how git names a blob
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// A Mode is what git keeps at a path.
type Mode uint8

// The modes. Whether a file is executable makes no difference here.
const (
	File Mode = iota
	Symlink
	Submodule
)

// An Item is one path of a tree or of the index.
type Item struct {
	// Path is from the top, with forward slashes.
	Path string
	Mode Mode
	Hash string
}

func modeOf(octal string) Mode {
	switch octal {
	case "120000":
		return Symlink
	case "160000":
		return Submodule
	}
	return File
}

// Holds reports whether data is the item's content, without asking git.
func (i Item) Holds(data []byte) bool {
	digest := sha1.New() //nolint:gosec // as above
	if len(i.Hash) == 2*sha256.Size {
		digest = sha256.New()
	}
	_, _ = fmt.Fprintf(digest, "blob %d\x00", len(data)) // a hash takes all that it is given
	_, _ = digest.Write(data)
	return hex.EncodeToString(digest.Sum(nil)) == i.Hash
}

// TreeItems lists what a commit holds. The commit "" holds nothing.
func (r Repo) TreeItems(commit string) ([]Item, error) {
	if commit == "" {
		return nil, nil
	}
	output, err := Run(r.Top, "ls-tree", "-r", "-z", "--full-tree", commit)
	var items []Item
	for _, line := range Names(output) {
		about, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 {
			items = append(items, Item{Path: path, Mode: modeOf(fields[0]), Hash: fields[2]})
		}
	}
	return items, err
}

// IndexItems lists what a commit made now would hold. A conflict is an error, since none could be made.
func (r Repo) IndexItems() ([]Item, error) {
	output, err := Run(r.Top, "ls-files", "-z", "--stage")
	if err != nil {
		return nil, err
	}
	var items []Item
	anyEmpty := false
	for _, line := range Names(output) {
		about, path, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		if len(fields) != 3 || fields[2] != "0" {
			return nil, fmt.Errorf("%s has a conflict in git's index; resolve it, and `git add` the file", path)
		}
		item := Item{Path: path, Mode: modeOf(fields[0]), Hash: fields[1]}
		anyEmpty = anyEmpty || isEmptyBlob(item.Hash)
		items = append(items, item)
	}
	if anyEmpty {
		return r.withoutIntents(items)
	}
	return items, nil
}

func isEmptyBlob(hash string) bool {
	return hash == "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391" ||
		hash == "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
}

// withoutIntents drops what `git add -N` only announced. The index lists that as an empty file.
func (r Repo) withoutIntents(items []Item) ([]Item, error) {
	empty, err := r.emptyTree()
	if err != nil {
		return nil, err
	}
	output, err := Run(r.Top, "diff-index", "--cached", "--ita-invisible-in-index", "-z", "--name-only", empty, "--")
	staged := map[string]bool{}
	for _, name := range Names(output) {
		staged[name] = true
	}
	return slices.DeleteFunc(items, func(item Item) bool { return isEmptyBlob(item.Hash) && !staged[item.Path] }), err
}

// emptyTree names the tree without files, which git knows without storing it.
func (r Repo) emptyTree() (string, error) {
	output, err := RunInput(r.Top, []byte{}, "hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(string(output)), err
}

// NotCheckedOut names the files that a sparse checkout leaves out.
func (r Repo) NotCheckedOut() (map[string]bool, error) {
	output, err := Run(r.Top, "ls-files", "-t", "-z")
	names := map[string]bool{}
	for _, entry := range Names(output) {
		if name, skipped := strings.CutPrefix(entry, "S "); skipped {
			names[name] = true
		}
	}
	return names, err
}
