package instructions

import (
	"bytes"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Repair is one line of frontmatter whose value needs quotes.
type Repair struct {
	Line int
	// Key is the one at the top that the line belongs to.
	Key string
	// Quoted is the whole line as it should be, and Span where it stands.
	Quoted string
	Span   markdown.Span
}

// globKeys are where each tool's rules have their globs.
var globKeys = map[Tool]string{Claude: "paths", Cursor: "globs", Copilot: "applyTo"}

// GlobKey is the key of the globs in a rule of this tool.
func (t Tool) GlobKey() string { return globKeys[t] }

func (d *Document) readFrontmatter(data []byte) {
	head := data[:len(data)-len(front.Body(data))] // a fault in the body is none of the frontmatter's
	block := front.Parse(head)
	d.Body = block.BodyStart()
	switch {
	case d.Kind == Memory || d.Kind == Imported:
		return
	case block.Fault == nil:
		d.Front = block.Value
	case !opensWithFence(head):
		d.Body = markdown.Start{} // a rule after a blank line or a comment, which no agent takes for frontmatter
	case d.Tool == Cursor && d.Kind == Rule, d.Tool == Copilot && d.Kind == Subagent, d.Kind == Misnamed:
		d.Front = readByLine(head)
	case isYAMLWithoutKeys(block):
	default:
		d.repair(head, block.Fault)
	}
	d.Name = d.Get("name").Text
	if d.Fault != nil {
		d.Name = front.Guess(data, "name")
	}
	if d.Kind == Rule {
		globs := d.Get(d.Tool.GlobKey())
		d.Globs, d.GlobsLine = GlobsIn(globs), globs.Line
		d.AlwaysApply = strings.EqualFold(d.Get("alwaysApply").Text, "true")
	}
}

func opensWithFence(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(head, []byte(markdown.BOM)), []byte("---"))
}

// isYAMLWithoutKeys knows a sentence or a list between two rules, which agents read as frontmatter that sets nothing.
func isYAMLWithoutKeys(block front.Block) bool {
	var document yaml.Node
	if yaml.Unmarshal([]byte(block.YAML), &document) != nil || len(document.Content) == 0 {
		return false
	}
	return document.Content[0].Kind != yaml.MappingNode
}

// repair reads the frontmatter with its one-line values quoted, and keeps the fault if that is not enough.
func (d *Document) repair(head []byte, fault *front.Fault) {
	quoted, err := front.Markdown.QuoteFaulty(head)
	before, after := slices.Collect(markdown.Lines(head)), slices.Collect(markdown.Lines(quoted))
	if err != nil || len(before) != len(after) {
		d.Fault = fault
		return
	}
	d.Front = front.Parse(quoted).Value
	for i, line := range before {
		if !bytes.Equal(line.Text, after[i].Text) {
			repair := Repair{Line: line.Number, Key: keyAt(d.Front, line.Number), Quoted: string(after[i].Text)}
			repair.Span = markdown.Span{Start: line.Offset, End: line.Offset + len(line.Text)}
			d.Repairs = append(d.Repairs, repair)
		}
	}
}

func keyAt(top front.Value, line int) string {
	members := top.Members()
	after, _ := slices.BinarySearchFunc(members, line+1, func(member front.Value, line int) int {
		return member.Line - line
	})
	if after == 0 {
		return ""
	}
	return members[after-1].Key
}

// readByLine reads frontmatter that is no YAML as `key: rest of line`. A line that is YAML by itself keeps its
// meaning, and so do the entries of a list.
func readByLine(head []byte) front.Value {
	var rewritten strings.Builder
	inList := false
	for line := range markdown.Lines(head) {
		text := strings.ToValidUTF8(string(line.Text), "\uFFFD")
		key, value, isKey := strings.Cut(text, ":")
		entry, isEntry := strings.CutPrefix(strings.TrimSpace(text), "- ")
		switch {
		case strings.TrimRight(text, " \t") == "---":
			rewritten.WriteString("---")
		case isEntry && inList:
			rewritten.WriteString("- " + asYAML(entry))
		case isKey && key != "" && strings.Trim(key, wordCharacters) == "":
			inList = strings.TrimSpace(value) == ""
			rewritten.WriteString(key + ": " + asYAML(value))
		}
		rewritten.WriteByte('\n')
	}
	return front.Parse([]byte(rewritten.String())).Value
}

const wordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

func asYAML(value string) string {
	value = strings.TrimSpace(value)
	if front.ParseYAML([]byte("key: "+value)).Fault == nil {
		return value
	}
	return front.Markdown.Quote(value)
}
