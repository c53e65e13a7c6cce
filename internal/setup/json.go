package setup

// JSON, with or without comments, is parsed only to learn where things are. An entry is then spliced in, laid
// out like its neighbours, so that the result is the old bytes with new ones between them.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"brainwatch/model/markdown"
)

// maxJSON bounds the parser's recursion.
const maxJSON = 1 << 20

// parseJSON gives offsets into data.
func parseJSON(data []byte) (*hujson.Value, error) {
	if len(data) > maxJSON {
		return nil, errors.New("it is larger than 1 MiB")
	}
	text := slices.Concat(data, []byte("\n")) // which ends a comment on the last line
	if bytes.HasPrefix(text, []byte(markdown.BOM)) {
		copy(text, "   ")
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("it does not parse as JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return &root, nil
}

// descend follows keys as far as they exist, and returns those that are left. Of two equal keys the last counts.
func descend(value *hujson.Value, keys []string) (*hujson.Value, []string) {
	object, isObject := value.Value.(*hujson.Object)
	if !isObject || len(keys) == 0 {
		return value, keys
	}
	for _, member := range slices.Backward(object.Members) {
		if textOf(member.Name) == keys[0] {
			return descend(&member.Value, keys[1:])
		}
	}
	return value, keys
}

func textOf(value hujson.Value) string {
	literal, _ := value.Value.(hujson.Literal)
	return literal.String()
}

// commandsBelow lists the value of each member "command", at any depth below keys.
func commandsBelow(data []byte, keys ...string) []string {
	root, err := parseJSON(data)
	if err != nil {
		return nil
	}
	top, missing := descend(root, keys)
	if len(missing) > 0 {
		return nil
	}
	var commands []string
	for value := range top.All() {
		if command, missing := descend(value, []string{"command"}); len(missing) == 0 {
			commands = append(commands, textOf(*command))
		}
	}
	return commands
}

// addMember gives the last of keys a value, unless it has one, and makes the objects on the way.
func addMember(data []byte, keys []string, value string) ([]byte, error) {
	data = withRoot(data)
	root, err := parseJSON(data)
	if err != nil {
		return nil, err
	}
	parent, missing := descend(root, keys)
	if len(missing) == 0 {
		return data, nil
	}
	if parent.Value.Kind() != '{' {
		return nil, wrongKind(data, parent, keys[:len(keys)-len(missing)], "an object")
	}
	for _, key := range slices.Backward(missing[1:]) {
		value = fmt.Sprintf("{%q: %s}", key, value)
	}
	return insert(data, root, parent, fmt.Sprintf("%q: ", missing[0]), value)
}

// addElement appends a value to the list at keys, which it makes if there is none.
func addElement(data []byte, keys []string, value string) ([]byte, error) {
	data, err := addMember(data, keys, "[]")
	if err != nil {
		return nil, err
	}
	root, err := parseJSON(data)
	if err != nil {
		return nil, err
	}
	list, _ := descend(root, keys)
	if list.Value.Kind() != '[' {
		return nil, wrongKind(data, list, keys, "a list")
	}
	return insert(data, root, list, "", value)
}

// withRoot adds an object to a file that holds no more than blanks and comments.
func withRoot(data []byte) []byte {
	extra := hujson.Extra(strings.TrimPrefix(string(data), markdown.BOM) + "\n")
	if !extra.IsValid() {
		return data
	}
	return appendLines(data, "{}")
}

// appendLines ends the file's last line, and adds others with its line ending.
func appendLines(data []byte, lines string) []byte {
	if len(bytes.TrimPrefix(data, []byte(markdown.BOM))) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
		lines = "\n" + lines
	}
	return slices.Concat(data, []byte(strings.ReplaceAll(lines+"\n", "\n", markdown.LineEnding(data))))
}

func wrongKind(data []byte, value *hujson.Value, keys []string, wanted string) error {
	name := "the whole file"
	if len(keys) > 0 {
		name = strings.Join(keys, ".")
	}
	return fmt.Errorf("line %d: %s must be %s", 1+bytes.Count(data[:value.StartOffset], []byte("\n")), name, wanted)
}

// lastItem returns where the last member or element starts, and its value, which is nil if there is none.
func lastItem(container *hujson.Value) (int, *hujson.Value) {
	switch items := container.Value.(type) {
	case *hujson.Object:
		if n := len(items.Members); n > 0 {
			return items.Members[n-1].Name.StartOffset, &items.Members[n-1].Value
		}
	case *hujson.Array:
		if n := len(items.Elements); n > 0 {
			return items.Elements[n-1].StartOffset, &items.Elements[n-1]
		}
	}
	return 0, nil
}

// indentAt is the indentation of the line that holds an offset.
func indentAt(data []byte, offset int) string {
	line := data[bytes.LastIndexByte(data[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// onOneLine reports whether a container's items share the line that opens it.
func onOneLine(data []byte, container *hujson.Value) bool {
	start, last := lastItem(container)
	return last != nil && !bytes.Contains(data[container.StartOffset:start], []byte("\n"))
}

// insert makes label and value the last item of an object or a list.
func insert(data []byte, root, container *hujson.Value, label, value string) ([]byte, error) {
	splice := func(at int, text string) { data = slices.Concat(data[:at], []byte(text), data[at:]) }
	start, last := lastItem(container)
	closer := container.EndOffset - 1
	switch {
	case onOneLine(data, container):
		splice(last.EndOffset, ", "+label+value)
		return data, nil
	case last == nil && onOneLine(data, root):
		splice(closer, label+value)
		return data, nil
	}

	step := "  "
	if rootStart, rootLast := lastItem(root); rootLast != nil && indentAt(data, rootStart) != "" {
		step = indentAt(data, rootStart)
	}
	outer := indentAt(data, container.StartOffset)
	indent := outer + step
	if last != nil {
		indent = indentAt(data, start)
	}
	var laidOut bytes.Buffer
	if err := json.Indent(&laidOut, []byte(value), indent, step); err != nil {
		return nil, err
	}
	item := "\n" + indent + label + laidOut.String()
	hasTrailingComma := last != nil && last.AfterExtra != nil
	if hasTrailingComma {
		item += ","
	}
	// The item follows any comment, which thus stays beside what it is about.
	at := closer
	if before := bytes.TrimRight(data[:closer], " \t"); bytes.HasSuffix(before, []byte("\n")) {
		at = len(bytes.TrimSuffix(before[:len(before)-1], []byte("\r")))
	} else {
		item += "\n" + outer
	}
	splice(at, strings.ReplaceAll(item, "\n", markdown.LineEnding(data)))
	if last != nil && !hasTrailingComma {
		splice(last.EndOffset, ",")
	}
	return data, nil
}
