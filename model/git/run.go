package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const timeLimit = time.Minute

// ErrMissing means that there is no git program.
var ErrMissing = errors.New("git is not installed, or not on PATH")

// An Error is a run of git that ended with a status other than 0.
type Error struct {
	Args   []string
	Status int
	Stderr string
}

func (e *Error) Error() string {
	command := strings.Join(append([]string{"git"}, e.Args...), " ")
	if e.Stderr == "" {
		return fmt.Sprintf("%s exited with status %d", command, e.Status)
	}
	return fmt.Sprintf("%s exited with status %d: %s", command, e.Status, e.Stderr)
}

// Installed reports whether there is a git program to run.
func Installed() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

// Run runs git in dir and gives what it printed, also when it fails with an *Error.
func Run(dir string, args ...string) ([]byte, error) {
	return RunInput(dir, nil, args...)
}

// RunInput is Run with bytes on git's standard input.
func RunInput(dir string, stdin []byte, args ...string) ([]byte, error) {
	return RunWith(dir, nil, stdin, args...)
}

// RunWith is RunInput with more environment variables, each NAME=VALUE, such
// as a GIT_INDEX_FILE of the caller's own.
func RunWith(dir string, env []string, stdin []byte, args ...string) ([]byte, error) {
	settings, runIn := safeSettings(), dir
	args = slices.Clone(args)
	at := commandIndex(args)
	if at < len(args) {
		if mayFilter(args[at]) {
			settings = append(settings, disabledFilters(dir)...)
		}
		if args[at] == "diff-tree" {
			runIn, env = outsideCheckout(dir, env)
			settings = append(settings, setting{"core.attributesFile", os.DevNull}, setting{"attr.tree", ""})
		}
		args = slices.Insert(args, at+1, safeFlags(args[at])...)
	}
	output, err := execute(runIn, append(environment(settings), env...), stdin, args)
	return output, withRefusal(dir, err)
}

func execute(dir string, env []string, stdin []byte, args []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, "git", append([]string{"--no-pager", "-C", dir}, args...)...)
	command.Env = append(indexVariable(dir), env...) // the last value of a name wins
	command.Stderr = &stderr
	command.WaitDelay = time.Second
	if stdin != nil {
		command.Stdin = bytes.NewReader(stdin)
	}
	output, err := command.Output()
	var exit *exec.ExitError
	switch {
	case err == nil:
		return output, nil
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, exec.ErrDot):
		return nil, ErrMissing
	case ctx.Err() != nil:
		return nil, fmt.Errorf("git %s did not finish within %s: %w", strings.Join(args, " "), timeLimit, ctx.Err())
	case errors.As(err, &exit):
		return output, &Error{Args: args, Status: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	default:
		return nil, fmt.Errorf("run git in %s: %w", dir, err)
	}
}

// commandIndex finds the subcommand behind git's own options.
func commandIndex(args []string) int {
	at := 0
	for at < len(args) && strings.HasPrefix(args[at], "-") {
		if args[at] == "-c" || args[at] == "-C" {
			at++
		}
		at++
	}
	return at
}

// environment passes settings as variables, where no character in a name needs quoting.
func environment(settings []setting) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return redirectsGit(name)
	})
	env = append(env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0") // no network
	env = append(env, "GIT_OPTIONAL_LOCKS=0", "LC_ALL=C")
	env = append(env, "GIT_FLUSH=0") // or a log makes one write for each commit
	// The user's own variables stay: CI systems pass safe.directory in them.
	count := inheritedSettings()
	for _, s := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", count, s.key))
		env = append(env, fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", count, s.value))
		count++
	}
	return append(env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", count))
}
