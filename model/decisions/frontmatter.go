package decisions

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

func (p *parser) readFrontmatter(block front.Block) {
	if !block.Present {
		return
	}
	for line := range markdown.Lines(p.data[:block.BodyOffset]) {
		p.frontLines = append(p.frontLines, line)
	}
	p.record.HeaderEnd = len(p.frontLines)
	if block.Fault == nil || block.Kind == front.Map {
		for _, member := range block.Members() {
			if member.Line == block.Get(member.Key).Line {
				p.readKey(member, 0)
			}
		}
		return
	}
	p.record.Fault = block.Fault
	p.readKeysApart()
}

var keyLine = regexp.MustCompile(`^([\w-]+):(?:\s+(.*))?$`)

// readKeysApart reads each key of frontmatter that does not parse as a whole.
func (p *parser) readKeysApart() {
	for i, line := range p.frontLines {
		match := keyLine.FindSubmatch(line.Text)
		if match == nil {
			continue
		}
		end := line.Next
		for _, next := range p.frontLines[i+1:] {
			if !bytes.HasPrefix(next.Text, []byte(" ")) && !bytes.HasPrefix(next.Text, []byte("- ")) {
				break
			}
			end = next.Next
		}
		key := string(match[1])
		member := front.ParseYAML(p.data[line.Offset:end]).Get(key)
		if member.Kind == front.Absent {
			member = front.Value{Key: key, Text: strings.Trim(string(match[2]), ` "'`), Line: 1, Kind: front.Scalar}
		}
		p.readKey(member, i)
	}
}

// readKey takes a member whose lines are counted from after a line of the file.
func (p *parser) readKey(member front.Value, after int) {
	p.record.FrontKeys = append(p.record.FrontKeys, member.Key)
	key := strings.ToLower(member.Key)
	if key == SupersedesKey || key == SupersededByKey {
		kind, searched := Kind(strings.ReplaceAll(key, "_", " ")), 0
		for _, entry := range member.List() {
			value := p.locate(entry, after, searched)
			searched = max(searched, value.span().End)
			p.addRelation(kind, key, value)
		}
		return
	}
	if member.Kind != front.Scalar || strings.TrimSpace(member.Text) == "" {
		return
	}
	value := p.locate(member, after, 0).trim(blanks + "\n")
	switch key {
	case "title":
		p.titleKey = value
	case "date":
		p.addDate(value)
	case "status":
		p.addStatus(InFrontmatter, value, "")
		if kind, rest, found := cutRelation(value); found {
			p.addRelation(kind, key, rest)
		}
	}
}

// locate finds the text of a value on its line, past its key and not before an offset.
func (p *parser) locate(value front.Value, after, notBefore int) text {
	found := text{value.Text, value.Line + after, unplaced}
	i := slices.IndexFunc(p.frontLines, func(line markdown.Line) bool { return line.Number == found.line })
	if i < 0 {
		return found
	}
	line := p.frontLines[i]
	start := max(0, notBefore-line.Offset)
	if value.Key != "" {
		start = bytes.IndexByte(line.Text, ':') + 1
	}
	if at := bytes.Index(line.Text[min(start, len(line.Text)):], []byte(value.Text)); at >= 0 {
		found.offset = line.Offset + start + at
	}
	return found
}
