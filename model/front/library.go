package front

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"
)

// readWithLibrary reads any YAML, whose first line has the given number.
func readWithLibrary(source string, line int) (Value, *Fault) {
	documents, err := decode(source)
	if err != nil {
		return Value{}, diagnose(source, line, err)
	}
	if fault := strayTag(source, line); fault != nil {
		return Value{}, fault
	}
	c := converter{lines: libraryLines(source, line), open: map[*yaml.Node]bool{}}
	top := Value{Kind: Null}
	for _, document := range documents {
		value := c.value(document.Content[0], 1)
		if value.Kind == Null {
			continue
		}
		if top.Kind != Null {
			return Value{}, secondDocument(c.line(document))
		}
		top = value
	}
	return top, c.fault
}

func decode(source string) ([]*yaml.Node, error) {
	var documents []*yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(source))
	for {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

// libraryLines returns the file's line number for each of the library's, which
// also end at a lone CR and at Unicode's line separators.
func libraryLines(source string, line int) []int {
	lines := []int{line}
	for i, r := range source {
		switch {
		case r == '\n':
			line++
			lines = append(lines, line)
		case r == 0x85, r == 0x2028, r == 0x2029, r == '\r' && !strings.HasPrefix(source[i+1:], "\n"):
			lines = append(lines, line)
		}
	}
	return lines
}

// converter turns the library's nodes into values, within the limits.
type converter struct {
	lines     []int
	open      map[*yaml.Node]bool // anchors whose alias is being expanded
	aliasLine int                 // of the outermost such alias
	expanded  int                 // nodes reached through aliases
	fault     *Fault
}

func (c *converter) line(node *yaml.Node) int {
	return c.lines[max(min(node.Line, len(c.lines)), 1)-1]
}

func (c *converter) value(node *yaml.Node, depth int) Value {
	if len(c.open) > 0 {
		c.expanded++
	}
	if c.fault == nil && c.expanded > maxAliasNodes {
		c.fault = &Fault{
			Line:    c.aliasLine,
			Message: "the YAML aliases expand past the limit of 100,000 nodes",
			Hint:    "Write the values out, or use fewer aliases.",
		}
	}
	if c.fault != nil {
		return Value{}
	}
	var value Value
	switch {
	case node.Kind == yaml.AliasNode:
		value = c.alias(node, depth)
	case node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null":
		value = Value{Kind: Null}
	case node.Kind == yaml.ScalarNode:
		value = Value{Kind: Scalar, Text: node.Value, isPlain: node.Style == 0 || node.ShortTag() != "!!str"}
	case depth > maxDepth:
		c.fault = tooDeep(c.line(node))
	case node.Kind == yaml.MappingNode:
		value = c.mapping(node, depth)
	default:
		entries := make([]Value, len(node.Content))
		for i, entry := range node.Content {
			entries[i] = c.value(entry, depth+1)
		}
		value = Value{Kind: List}.with(entries)
	}
	value.Line = c.line(node)
	return value
}

func (c *converter) alias(node *yaml.Node, depth int) Value {
	if c.open[node.Alias] {
		message := fmt.Sprintf("the YAML alias *%s is inside its own anchor, so it expands past any limit", node.Value)
		c.fault = &Fault{c.line(node), message, "Write the value out."}
		return Value{}
	}
	if len(c.open) == 0 {
		c.aliasLine = c.line(node)
	}
	c.open[node.Alias] = true
	defer delete(c.open, node.Alias)
	return c.value(node.Alias, depth)
}

func (c *converter) mapping(node *yaml.Node, depth int) Value {
	members := make([]Value, 0, len(node.Content)/2)
	var merged []Value
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		name := c.value(key, depth+1).Text
		member := c.value(node.Content[i+1], depth+1)
		if key.Kind == yaml.ScalarNode {
			name = key.Value
		}
		if key.Tag == "!!merge" && member.children != nil {
			for _, base := range member.List() {
				merged = append(merged, base.Members()...)
			}
			continue
		}
		member.Key, member.Line = name, c.line(key)
		members = append(members, member)
	}
	return Value{Kind: Map}.with(withMerged(members, merged))
}

// withMerged adds the members that << brings in, unless their keys are taken.
func withMerged(members, merged []Value) []Value {
	if len(merged) == 0 {
		return members
	}
	taken := map[string]bool{}
	for _, member := range members {
		taken[member.Key] = true
	}
	for _, member := range merged {
		if !taken[member.Key] {
			taken[member.Key] = true
			members = append(members, member)
		}
	}
	return members
}
