package git

import (
	"errors"
	"fmt"
	"strings"
)

// ErrRefused means that git will not work in a repository at all, most often since another user owns it.
var ErrRefused = errors.New("git refuses the repository")

// Refusal says why git will not work in dir's repository. It is nil outside a repository, and without git.
func Refusal(dir string) error {
	repo, ok := Find(dir)
	if !ok {
		return nil
	}
	_, err := execute(repo.Top, environment(nil), nil, []string{"rev-parse", "--git-dir"})
	failure, ok := errors.AsType[*Error](err)
	switch {
	case !ok:
		return nil
	case strings.Contains(failure.Stderr, "safe.directory"):
		// Git's last line is the command that trusts the repository, with the path quoted for a shell.
		advice := strings.TrimSpace(failure.Stderr[strings.LastIndexByte(failure.Stderr, '\n')+1:])
		return fmt.Errorf("%w, since another user owns it; if you trust it, run `%s`", ErrRefused, advice)
	}
	return fmt.Errorf("%w: %s", ErrRefused, strings.Join(strings.Fields(failure.Stderr), " "))
}

// withRefusal names the true cause of a failure: in a repository that it refuses,
// `git diff` only prints its usage. Status 1 is git's way to answer no.
func withRefusal(dir string, err error) error {
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status != 1 {
		if refusal := Refusal(dir); refusal != nil {
			return refusal
		}
	}
	return err
}

// UserRefusal is Refusal for a repository that may name a user.email of its own, which UserEmail then passes over.
func UserRefusal(dir string) error {
	repo, ok := Find(dir)
	if !ok || !repo.mayNameUser() {
		return nil
	}
	return Refusal(dir)
}
