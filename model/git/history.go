package git

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// ErrShallow is the cause of an answer that lies in history which was never fetched.
var ErrShallow = errors.New("this clone is shallow: deepen it with `git fetch --unshallow`, " +
	"or check out with `fetch-depth: 0` in GitHub Actions")

// IsShallow reports whether dir's repository lacks its older history. It does not run git.
func IsShallow(dir string) bool {
	repo, ok := Find(dir)
	return ok && exists(filepath.Join(repo.CommonDir, "shallow"))
}

// notInHistory adds the likely cause to an error about something that the history does not hold.
func notInHistory(dir string, err error) error {
	if IsShallow(dir) {
		return fmt.Errorf("%w; %w", err, ErrShallow)
	}
	return err
}

// FirstParent returns the hash of a commit's first parent, and "" for a root commit.
func FirstParent(dir, commit string) (string, error) {
	// Only the stored object tells the edge of a shallow clone from a root.
	object, err := Run(dir, "cat-file", "commit", commit)
	header, _, _ := bytes.Cut(object, []byte("\n\n"))
	if err != nil || !bytes.Contains(header, []byte("\nparent ")) {
		return "", err
	}
	return ResolveCommit(dir, commit+"^")
}

// LastMerge returns the hash of the latest merge that leads to HEAD, and "" when there is none.
func LastMerge(dir string) (string, error) {
	output, err := Run(dir, "rev-list", "--merges", "-1", "--ignore-missing", "HEAD", "--")
	if err == nil && len(output) == 0 && IsShallow(dir) {
		return "", notInHistory(dir, errors.New("the last merge cannot be found"))
	}
	return strings.TrimSpace(string(output)), err
}
