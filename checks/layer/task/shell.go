package task

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A shellRun is how the verify command ended.
type shellRun struct {
	// failure is nil for exit 0.
	failure error
	exit    int
	seconds int
	output  string
}

// runShell runs the one command that brainwatch ever runs for a task. Its stdin is empty.
func runShell(dir, command string) shellRun {
	var output tail
	shell := exec.Command("sh", "-c", command)
	shell.Dir, shell.Stdout, shell.Stderr = dir, &output, &output
	shell.WaitDelay = time.Second // a server that it leaves behind may hold the output open
	start := time.Now()
	err := shell.Run()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return shellRun{
		failure: err, exit: shell.ProcessState.ExitCode(), seconds: int(time.Since(start).Seconds()),
		output: output.String(),
	}
}

// A tail keeps the end of what is written to it, where a test run says what failed.
type tail struct {
	data []byte
	cut  bool
}

const tailBytes = 64 << 10

func (t *tail) Write(data []byte) (int, error) {
	t.data = append(t.data, data...)
	if len(t.data) > tailBytes {
		t.data, t.cut = t.data[len(t.data)-tailBytes:], true
	}
	return len(data), nil
}

func (t *tail) String() string {
	text := strings.TrimRight(strings.ToValidUTF8(string(t.data), "\uFFFD"), "\r\n")
	if t.cut {
		return "…" + text
	}
	return text
}

var (
	commandSeparator = regexp.MustCompile(`;|&&|\|\||\n`)
	noOperations     = []string{"true", ":", "/bin/true", "/usr/bin/true", "exit", "exit 0", "return", "return 0"}
)

// isHollow reports whether a command only prints or does nothing, so that its success says nothing of the work.
func isHollow(command string) bool {
	for _, part := range commandSeparator.Split(command, -1) {
		words := strings.Fields(strings.Trim(part, " \t\r(){}"))
		switch {
		case len(words) == 0, words[0][0] == '#', words[0] == "echo", words[0] == "printf":
		case !slices.Contains(noOperations, strings.Join(words, " ")):
			return false
		}
	}
	return true
}
