// Package review reads the JSON files of review units, with the line of every value, and knows their shapes.
package review

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// Kind is the type of a JSON value, by its name in JSON Schema. The zero Kind is an absent value.
type Kind string

// The kinds of value.
const (
	Object Kind = "object"
	Array  Kind = "array"
	String Kind = "string"
	Number Kind = "integer"
	Bool   Kind = "boolean"
	Null   Kind = "null"
)

// A Node is one JSON value.
type Node struct {
	Kind Kind
	// Key is set for a member of an object.
	Key string
	// Text is a string's value, or a number or a boolean in JSON.
	Text string
	// Line is where the value starts, and Pointer its JSON pointer.
	Line    int
	Pointer string
	Items   []Node
}

// Get returns a member, or the zero Node.
func (n Node) Get(key string) Node {
	if i := n.index(key); i >= 0 {
		return n.Items[i]
	}
	return Node{}
}

func (n Node) index(key string) int {
	return slices.IndexFunc(n.Items, func(item Node) bool { return n.Kind == Object && item.Key == key })
}

// Exists is false for a member that is absent.
func (n Node) Exists() bool { return n.Kind != "" }

// Int is a number's value, or 0.
func (n Node) Int() int {
	value, _ := strconv.Atoi(n.Text)
	return value
}

// True reports whether the node is the boolean true.
func (n Node) True() bool { return n.Kind == Bool && n.Text == "true" }

// Texts returns the text of each item.
func (n Node) Texts() []string {
	texts := make([]string, len(n.Items))
	for i, item := range n.Items {
		texts[i] = item.Text
	}
	return texts
}

// With returns a copy of an object in which a member is a string. One that is there keeps its place and line.
func (n Node) With(key, text string) Node {
	n.Items = slices.Clone(n.Items)
	if i := n.index(key); i >= 0 {
		n.Items[i].Kind, n.Items[i].Text, n.Items[i].Items = String, text, nil
	} else {
		member := Node{Kind: String, Key: key, Text: text, Line: n.Line, Pointer: n.Pointer + "/" + key}
		n.Items = append(n.Items, member)
	}
	return n
}

// MarshalJSON keeps the order of members.
func (n Node) MarshalJSON() ([]byte, error) { return n.appendTo(nil), nil }

func (n Node) appendTo(out []byte) []byte {
	switch n.Kind {
	case String:
		return appendString(out, n.Text)
	case Number, Bool:
		return append(out, n.Text...)
	case Object, Array:
		brackets := map[Kind]string{Object: "{}", Array: "[]"}[n.Kind]
		out = append(out, brackets[0])
		for i, item := range n.Items {
			if i > 0 {
				out = append(out, ',')
			}
			if n.Kind == Object {
				out = append(appendString(out, item.Key), ':')
			}
			out = item.appendTo(out)
		}
		return append(out, brackets[1])
	}
	return append(out, "null"...)
}

func appendString(out []byte, text string) []byte {
	return append(out, bytes.TrimSpace(Encode(text))...)
}

// Encode writes a value as it is stored: indented, with a last newline.
func Encode[T any](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // only plain data is ever stored
	return out.Bytes()
}

const maxDepth = 64

// A reader adds lines to the tokens of a decoder.
type reader struct {
	*json.Decoder
	data          []byte
	line, counted int
}

// ParseObject reads exactly one JSON object.
func ParseObject(data []byte) (Node, *front.Fault) {
	spaced := bytes.ReplaceAll(data, []byte("\r"), []byte(" ")) // to JSON, a CR is white space
	if fault := front.TextFault(spaced); fault != nil {
		return Node{}, fault
	}
	data = bytes.TrimPrefix(data, []byte(markdown.BOM))
	r := reader{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	r.UseNumber()
	node, err := r.value("", 0)
	if err == nil && node.Kind != Object {
		return Node{}, &front.Fault{Line: node.Line, Message: "this is JSON, but not an object"}
	}
	if err == nil && len(bytes.TrimSpace(data[r.InputOffset():])) > 0 {
		err = errors.New("more follows the object")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends too early")
	}
	if err != nil {
		return Node{}, &front.Fault{Line: r.nextLine(), Message: "this is not one JSON object: " + err.Error()}
	}
	return node, nil
}

// nextLine is the line on which the next token starts.
func (r *reader) nextLine() int {
	rest := bytes.TrimLeft(r.data[r.InputOffset():], " \t\r\n,:")
	if start := len(r.data) - len(rest); len(rest) > 0 && start > r.counted {
		r.line += bytes.Count(r.data[r.counted:start], []byte("\n"))
		r.counted = start
	}
	return r.line
}

func (r *reader) value(pointer string, depth int) (Node, error) {
	node := Node{Line: r.nextLine(), Pointer: pointer, Kind: Null}
	token, err := r.Token()
	switch token := token.(type) {
	case string:
		node.Kind, node.Text = String, token
	case json.Number:
		node.Kind, node.Text = Number, token.String()
		if value, _ := token.Float64(); value == float64(int32(value)) {
			node.Text = strconv.Itoa(int(value)) // to JSON Schema, 1.0 is an integer
		}
	case bool:
		node.Kind, node.Text = Bool, strconv.FormatBool(token)
	case json.Delim:
		node.Kind = Array
		if token == '{' {
			node.Kind = Object
		}
		if depth == maxDepth {
			return node, fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
		}
		err = r.items(&node, depth)
	}
	return node, err
}

func (r *reader) items(parent *Node, depth int) error {
	for r.More() {
		key := ""
		step := strconv.Itoa(len(parent.Items))
		if parent.Kind == Object {
			token, err := r.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
			step = key
		}
		item, err := r.value(parent.Pointer+"/"+step, depth+1)
		if err != nil {
			return err
		}
		item.Key = key
		parent.Items = append(parent.Items, item)
	}
	_, err := r.Token()
	return err
}
