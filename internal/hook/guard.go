package hook

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"brainwatch/views"
)

// guardedVariable marks the process that does the work.
const guardedVariable = "BRAINWATCH_HOOK_GUARDED"

// IsGuarded reports whether Guard started this process.
func IsGuarded() bool { return os.Getenv(guardedVariable) != "" }

// Guard has an edit answered by this program in a second process, which args must lead to Answer.
// A panic on any goroutine ends a Go program with status 2, which clients take for a verdict on the agent's step,
// and only another process can turn that into a reply.
func Guard(in io.Reader, out io.Writer, args []string) {
	input, _ := io.ReadAll(in) // a message that was cut off does not parse
	edit, ok := parseEdit(input)
	if !ok {
		return
	}
	reply, err := runGuarded(input, args)
	if err != nil {
		edit.send(out, views.HookFault(err))
		return
	}
	_, _ = out.Write(reply) // a client that has stopped listening cannot be told
}

func runGuarded(input []byte, args []string) ([]byte, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var stderr strings.Builder
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), guardedVariable+"=1")
	command.Stdin, command.Stderr = bytes.NewReader(input), &stderr
	reply, err := command.Output()
	if err != nil {
		cause, _, _ := strings.Cut(stderr.String(), "\n")
		return nil, fmt.Errorf("internal error: %s", cmp.Or(cause, err.Error()))
	}
	return reply, nil
}
