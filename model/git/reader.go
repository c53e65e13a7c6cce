package git

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// idleLimit is how long a BlobReader's git waits for the next question.
const idleLimit = 500 * time.Millisecond

// ErrBlobTooLarge is the cause for a blob above the limit that its reader was given.
var ErrBlobTooLarge = errors.New("the blob is too large")

// A BlobReader reads blobs one at a time from one run of git, which ends by itself when nothing more is asked.
// So it need not be closed. It is safe for concurrent use.
type BlobReader struct {
	top string

	mu      sync.Mutex
	command *exec.Cmd // nil while git does not run
	ask     io.WriteCloser
	answers *bufio.Reader
	idle    *time.Timer
}

// NewBlobReader starts git only at the first Read.
func (r Repo) NewBlobReader() *BlobReader { return &BlobReader{top: r.Top} }

// Read returns a blob of at most limit bytes, in buffer if that is large enough.
func (b *BlobReader) Read(hash string, limit int, buffer []byte) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.command == nil {
		if err := b.start(); err != nil {
			return nil, fmt.Errorf("run git in %s: %w", b.top, err)
		}
	}
	data, err := b.exchange(hash, limit, buffer)
	if err != nil {
		b.stop() // the rest of its answer would be taken for the next
		return nil, err
	}
	b.idle.Reset(idleLimit)
	return data, nil
}

func (b *BlobReader) start() error {
	command := exec.Command("git", "-C", b.top, "cat-file", "--batch=%(objectsize)")
	command.Env = environment(safeSettings())
	ask, askErr := command.StdinPipe()
	answers, answersErr := command.StdoutPipe()
	if err := errors.Join(askErr, answersErr); err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	b.command, b.ask, b.answers = command, ask, bufio.NewReader(answers)
	b.idle = time.AfterFunc(timeLimit, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.command == command {
			b.stop()
		}
	})
	return nil
}

func (b *BlobReader) exchange(hash string, limit int, buffer []byte) ([]byte, error) {
	_, _ = io.WriteString(b.ask, hash+"\n") // a git that has ended gives no answer either
	header, _ := b.answers.ReadString('\n')
	size, err := strconv.Atoi(strings.TrimSpace(header))
	switch {
	case err != nil:
		return nil, fmt.Errorf("this clone lacks the object %.12s, and nothing is fetched", hash)
	case size > limit:
		return nil, ErrBlobTooLarge
	}
	data := slices.Grow(buffer[:0], size+1)[:size+1] // a newline follows the blob
	_, err = io.ReadFull(b.answers, data)
	return data[:size], err
}

// stop has nothing to report: git has only been reading.
func (b *BlobReader) stop() {
	b.idle.Stop()
	_ = b.ask.Close()
	_ = b.command.Process.Kill()
	_ = b.command.Wait()
	b.command = nil
}
