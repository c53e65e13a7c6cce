package seats

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"brainwatch/model"
)

// grace is how long a command has to end once it is asked to, and how long its children may hold its output open.
const grace = time.Second

// A process is a seat's command.
type process struct {
	script, dir, stdin string
	env                []string
	timeout            time.Duration
}

var errTooMuch = fmt.Errorf("it printed more than %d MiB", model.MaxFileSize>>20)

// run returns what the command printed, and its fault if it has one. All that it started has been ended by then.
func (p process) run(ctx context.Context) (output []byte, fault string, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if p.timeout > 0 {
		timer := time.AfterFunc(p.timeout, func() { cancel(fmt.Errorf("it timed out after %v", p.timeout)) })
		defer timer.Stop()
	}
	stdout, stderr := &capped{overflow: func() { cancel(errTooMuch) }}, new(tail)
	command := exec.CommandContext(ctx, "sh", "-c", p.script)
	command.Dir, command.Env, command.WaitDelay = p.dir, p.env, grace
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(p.stdin), stdout, stderr
	end, err := startGroup(command)
	if err == nil {
		err = command.Wait()
		cause := context.Cause(ctx)
		end()
		return stdout.data, faultOf(err, cause, stderr.data, stdout.data), nil
	}
	if cause := context.Cause(ctx); cause != nil {
		return nil, cause.Error(), nil
	}
	return nil, "", err
}

func faultOf(exit, cause error, stderr, stdout []byte) string {
	if exit == nil || errors.Is(exit, exec.ErrWaitDelay) {
		if !errors.Is(cause, errTooMuch) {
			return ""
		}
	}
	if cause != nil {
		return cause.Error()
	}
	fault := "its command failed with " + exit.Error()
	for _, said := range [][]byte{stderr, stdout} {
		if text := excerpt(said, maxExcerpt); text != "" {
			return fault + ": " + text
		}
	}
	return fault
}

// capped keeps what is written, up to the size of the largest result.
type capped struct {
	data     []byte
	overflow func()
}

func (c *capped) Write(data []byte) (int, error) {
	if len(c.data)+len(data) > model.MaxFileSize {
		c.data = nil
		c.overflow()
		return 0, errTooMuch
	}
	c.data = append(c.data, data...)
	return len(data), nil
}

// tail keeps the end of what is written.
type tail struct{ data []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-maxExcerpt):]
	return len(data), nil
}
