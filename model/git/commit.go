package git

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
)

// OnDefaultBranch reports whether HEAD is the branch that origin's HEAD names, or else a customary default.
func OnDefaultBranch(dir string) bool {
	ask := func(args ...string) string {
		output, _ := Run(dir, args...) // no answer is an answer
		return strings.TrimSpace(string(output))
	}
	current := ask("symbolic-ref", "--quiet", "--short", "HEAD")
	if remote := ask("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"); remote != "" {
		return remote == "origin/"+current
	}
	return current == "main" || current == "master" || current != "" && current == ask("config", "init.defaultBranch")
}

// HasBranch reports whether a local branch exists.
func HasBranch(dir, name string) bool {
	_, err := Run(dir, "rev-parse", "--quiet", "--verify", "refs/heads/"+name)
	return err == nil
}

// Commit commits exactly some files, on a new branch if one is named. A person
// asked for it, so git runs as it would for them, with their hooks and signing.
func Commit(dir, newBranch, message string, paths []string) error {
	steps := [][]string{
		append([]string{"add", "--"}, paths...),
		append([]string{"commit", "--quiet", "--message", message, "--"}, paths...),
	}
	if newBranch != "" {
		steps = append([][]string{{"checkout", "--quiet", "-b", newBranch}}, steps...)
	}
	for _, args := range steps {
		command := exec.Command("git", append([]string{"--literal-pathspecs"}, args...)...)
		command.Dir = dir
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("the files are written, but git %s failed: %w: %s", args[0], err, bytes.TrimSpace(output))
		}
	}
	return nil
}
