package lsp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A wire is the connection to the editor. It frames the messages itself: a jsonrpc2.Conn ends at the first one that
// it cannot read, and its stream does not find the next header after stray bytes.
type wire struct {
	in    *bufio.Reader
	out   io.Writer
	calls int64
	// failure is the first error in writing.
	failure error
}

// A message is a request or a notification, or else the fault of one that cannot be read.
type message struct {
	method string
	params []byte
	id     jsonrpc2.ID
	isCall bool
	fault  error
}

const (
	// backlog is how many messages are read ahead of the one that is being answered.
	backlog        = 256
	largestMessage = 256 << 20
	requestFailed  = jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)
)

// lengthHeader may follow stray bytes, such as the rest of a body whose length was wrong.
var lengthHeader = regexp.MustCompile(`(?i)content-length:[ \t]*(\d+)\s*$`)

func newWire(in io.Reader, out io.Writer) *wire { return &wire{in: bufio.NewReader(in), out: out} }

// listen delivers the editor's messages, and closes the channel at the end of the input.
func (w *wire) listen(ctx context.Context) <-chan message {
	messages := make(chan message, backlog)
	go func() {
		defer close(messages)
		for {
			body, err := w.readBody()
			if err != nil {
				return
			}
			next, wanted := decode(body)
			if !wanted {
				continue
			}
			select {
			case messages <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	return messages
}

// readBody skips to the next header with a length that can be true, and returns what follows it.
func (w *wire) readBody() ([]byte, error) {
	length := -1
	for {
		line, err := w.in.ReadBytes('\n')
		if err != nil {
			return nil, err
		}
		if length >= 0 && len(bytes.TrimSpace(line)) == 0 {
			body := make([]byte, length)
			_, err = io.ReadFull(w.in, body)
			return body, err
		}
		if match := lengthHeader.FindSubmatch(line); match != nil {
			declared, err := strconv.Atoi(string(match[1]))
			if err == nil && declared <= largestMessage {
				length = declared
			}
		}
	}
}

// decode does not want a response: the server waits for none.
func decode(body []byte) (next message, wanted bool) {
	decoded, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		code := jsonrpc2.ParseError
		if known, ok := errors.AsType[*jsonrpc2.Error](err); ok {
			code = known.Code
		}
		return message{fault: jsonrpc2.Errorf(code, "the message cannot be read: %v", err)}, true
	}
	switch decoded := decoded.(type) {
	case *jsonrpc2.Call:
		return message{method: decoded.Method(), params: decoded.Params(), id: decoded.ID(), isCall: true}, true
	case *jsonrpc2.Notification:
		return message{method: decoded.Method(), params: decoded.Params()}, true
	}
	return message{}, false
}

func (w *wire) reply(id jsonrpc2.ID, result any, err error) {
	var encoded []byte
	if err == nil {
		encoded, err = encode(result)
	}
	if _, coded := errors.AsType[*jsonrpc2.Error](err); err != nil && !coded {
		err = jsonrpc2.NewError(requestFailed, err.Error())
	}
	w.write(jsonrpc2.AppendResponse(nil, id, encoded, err), nil)
}

func (w *wire) notify(method string, params any) {
	encoded, err := encode(params)
	w.write(jsonrpc2.AppendNotification(nil, method, encoded), err)
}

// ask sends a request, and does not wait for its answer.
func (w *wire) ask(method string, params any) {
	w.calls++
	encoded, err := encode(params)
	w.write(jsonrpc2.AppendCall(nil, jsonrpc2.NewNumberID(w.calls), method, encoded), err)
}

func encode(value any) ([]byte, error) {
	if held := reflect.ValueOf(value); held.Kind() == reflect.Pointer && held.IsNil() {
		value = nil
	}
	return protocol.Marshal(value)
}

func (w *wire) write(body []byte, err error) {
	if w.failure != nil {
		return
	}
	if err == nil {
		_, err = fmt.Fprintf(w.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	w.failure = err
}
