package agent

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// lastAnswersWait is how long the end of input waits for a call that never answers.
const lastAnswersWait = 30 * time.Second

const unreadableLine = `{"jsonrpc":"2.0","id":null,` +
	`"error":{"code":-32700,"message":"this line is no JSON-RPC message"}}` + "\n"

// A stdio stands between the client and the SDK, whose own transport ends the session on
// one malformed line, and drops the calls that are under way when a piped script ends.
type stdio struct {
	mu         sync.Mutex
	out        io.Writer
	unanswered int
	answered   chan struct{}
}

func newTransport(in io.Reader, out io.Writer) mcp.Transport {
	s := &stdio{out: out, answered: make(chan struct{}, 1)}
	reader, writer := io.Pipe()
	go func() {
		err := s.forward(bufio.NewReader(in), writer)
		s.awaitAnswers()
		writer.CloseWithError(err)
	}()
	return &mcp.IOTransport{Reader: reader, Writer: s}
}

func (s *stdio) forward(in *bufio.Reader, server io.Writer) error {
	for {
		line, ended := in.ReadBytes('\n')
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			if err := s.deliver(line, server); err != nil {
				return err
			}
		}
		if ended != nil {
			return ended
		}
	}
}

func (s *stdio) deliver(line []byte, server io.Writer) error {
	message, err := jsonrpc.DecodeMessage(line)
	if isBatch := line[0] == '[' && json.Valid(line); err != nil && !isBatch {
		_, err = s.Write([]byte(unreadableLine))
		return err
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.ID.IsValid() {
		s.mu.Lock()
		s.unanswered++
		s.mu.Unlock()
	}
	_, err = server.Write(append(line, '\n'))
	return err
}

// Write is given one whole message at a time.
func (s *stdio) Write(line []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	message, _ := jsonrpc.DecodeMessage(line) // a batch was not counted
	if response, ok := message.(*jsonrpc.Response); ok && response.ID.IsValid() {
		s.unanswered--
		select {
		case s.answered <- struct{}{}:
		default:
		}
	}
	return s.out.Write(line)
}

func (s *stdio) Close() error { return nil }

func (s *stdio) awaitAnswers() {
	isBusy := func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.unanswered > 0
	}
	for isBusy() {
		select {
		case <-s.answered:
		case <-time.After(lastAnswersWait):
			return
		}
	}
}
