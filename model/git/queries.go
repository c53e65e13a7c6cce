package git

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// UserEmail is git's user.email in dir, or "" when it has none or git is missing.
func UserEmail(dir string) string {
	output, _ := Run(dir, "config", "--get", "user.email")
	return strings.TrimSpace(string(output))
}

// Changed lists, sorted, the absolute paths in dir's repository that differ
// between rev (HEAD when empty) and the working tree. Untracked files and both
// ends of a rename are among them.
func Changed(dir, rev string) ([]string, error) {
	if strings.HasPrefix(rev, "-") {
		return nil, fmt.Errorf("%q is not a revision: a revision cannot start with a dash", rev)
	}
	repo, ok := Find(dir)
	if !ok {
		return nil, fmt.Errorf("%s is not in a git repository, so there is nothing to compare with", dir)
	}
	tracked, err := changedTracked(repo.Top, cmp.Or(rev, "HEAD"))
	if err != nil {
		return nil, err
	}
	untracked, err := Run(repo.Top, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	names := append(Names(tracked), Names(untracked)...)
	slices.Sort(names)
	var paths []string
	for _, name := range slices.Compact(names) {
		paths = append(paths, filepath.Join(repo.Top, name))
	}
	return paths, nil
}

func changedTracked(top, rev string) ([]byte, error) {
	names, err := Run(top, "diff", "-z", "--name-only", "--no-renames", rev, "--")
	if err == nil {
		return names, nil
	}
	_, lookup := Run(top, "rev-parse", "--quiet", "--verify", rev+"^{object}")
	if failure, ok := errors.AsType[*Error](lookup); !ok || failure.Status != 1 {
		return nil, err
	}
	if rev != "HEAD" {
		return nil, notInHistory(top, fmt.Errorf("git knows no revision %q: name a branch, a tag or a commit", rev))
	}
	// Before the first commit everything is new.
	return Run(top, "ls-files", "-z", "--cached")
}
