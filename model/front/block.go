package front

import (
	"bytes"
	"fmt"
	"slices"

	"brainwatch/model/markdown"
)

// The limits beyond which a document is refused.
const (
	maxBytes      = 1 << 20
	maxDepth      = 64
	maxAliasNodes = 100_000
)

// Dialect says where a file's YAML is and how strictly to read it.
type Dialect uint8

// The lenient dialects read YAML as line-by-line tools do. A plain value may
// hold ": " or start with any character, a backslash in quotes is text, and a
// list entry is a map only when it starts with one word and a colon. If such
// an entry is a single line, its Text is that line.
const (
	Markdown        Dialect = iota // frontmatter
	YAML                           // a whole file
	LenientMarkdown                // frontmatter
	LenientYAML                    // a whole file
)

func (d Dialect) lenient() bool   { return d == LenientMarkdown || d == LenientYAML }
func (d Dialect) wholeFile() bool { return d == YAML || d == LenientYAML }

// Block is a file's YAML. Its Value is the map at the top, and is absent when
// there is no frontmatter or it cannot be read.
type Block struct {
	Value
	Present    bool     // the file has frontmatter, sound or not; always so for a YAML file
	Fault      *Fault   // why the file cannot be read, or nil
	Repeats    []Repeat // keys given more than once in one map, by line
	YAML       string   // the text between the fences, as written
	BodyOffset int      // where the body starts in the file
	BodyLine   int
}

// Repeat is a key given again.
type Repeat struct {
	Key      string
	Line     int // of this use, which hides the one before
	Previous int // the line of that one
}

// Fault is the one reason why a file cannot be read.
type Fault struct {
	Line    int // the line to edit
	Message string
	Hint    string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("line %d: %s", f.Line, f.Message)
}

// BodyStart returns where the body starts, for the markdown package.
func (b Block) BodyStart() markdown.Start {
	return markdown.Start{Offset: b.BodyOffset, Line: b.BodyLine}
}

// Parse reads the frontmatter of a Markdown file.
func Parse(data []byte) Block { return Markdown.Parse(data) }

// ParseYAML reads a whole YAML file.
func ParseYAML(data []byte) Block { return YAML.Parse(data) }

// ParseLenientYAML reads a whole YAML file leniently.
func ParseLenientYAML(data []byte) Block { return LenientYAML.Parse(data) }

// Body returns the part of data that follows its frontmatter.
func Body(data []byte) []byte {
	return data[Markdown.locate(data).body.Offset:]
}

// Parse reads a file. Invalid UTF-8 or a merge conflict is a Fault wherever it
// lies; when that is in the body, the values are still read.
func (d Dialect) Parse(data []byte) Block {
	at := d.locate(data)
	block := Block{Present: at.present, BodyOffset: at.body.Offset, BodyLine: at.body.Line}
	block.Fault = fileFault(data, at)
	if !at.present || block.Fault != nil && (block.Fault.Line < at.body.Line || !at.readable()) {
		return block
	}
	block.YAML = string(data[at.start:at.end])
	top, fault := d.read(block.YAML, at.line)
	if fault == nil && top.Kind != Map && top.Kind != Null {
		fault = notAMap(top)
	}
	if fault != nil {
		block.Fault = fault
		return block
	}
	block.Value = Value{Kind: Map, Line: max(at.line-1, 1), children: top.children}
	block.Repeats = appendRepeats(nil, top)
	slices.SortStableFunc(block.Repeats, func(a, b Repeat) int { return a.Line - b.Line })
	block.Repeats = slices.Compact(block.Repeats) // an alias shows its anchor's again
	return block
}

func (d Dialect) read(source string, line int) (Value, *Fault) {
	if d.lenient() {
		s := scanner{source: source, line: line, lenient: true}
		top := s.document()
		return top, s.fault
	}
	if top, ok := readPlain(source, line); ok {
		return top, nil
	}
	return readWithLibrary(source, line)
}

func appendRepeats(repeats []Repeat, v Value) []Repeat {
	const fewEnoughToCompare = 32
	entries := v.entries()
	var seen map[string]int
	if v.Kind == Map && len(entries) > fewEnoughToCompare {
		seen = make(map[string]int, len(entries))
	}
	for i := range entries {
		entry, previous := &entries[i], 0
		if seen != nil {
			previous, seen[entry.Key] = seen[entry.Key], entry.Line
		} else if v.Kind == Map {
			for j := range i {
				if entries[j].Key == entry.Key {
					previous = entries[j].Line
				}
			}
		}
		if previous > 0 {
			repeats = append(repeats, Repeat{Key: entry.Key, Line: entry.Line, Previous: previous})
		}
		if entry.children != nil {
			repeats = appendRepeats(repeats, *entry)
		}
	}
	return repeats
}

// extent is where a file's YAML and its body lie.
type extent struct {
	present    bool
	unclosed   bool
	start, end int // of the YAML
	line       int // on which the YAML starts
	body       markdown.Start
}

func (e extent) readable() bool {
	return !e.unclosed && e.end-e.start <= maxBytes
}

func (d Dialect) locate(data []byte) extent {
	top := len(data) - len(bytes.TrimPrefix(data, []byte(markdown.BOM)))
	if d.wholeFile() {
		end := markdown.Start{Offset: len(data), Line: lineOf(data, len(data)) + 1}
		return extent{present: true, start: top, end: len(data), line: 1, body: end}
	}
	at := extent{body: markdown.Start{Offset: top, Line: 1}}
	inComment := false
	for line := range markdown.Lines(data) {
		if inComment || !isFence(line.Text) {
			if !at.present && !skipComments(line.Text, &inComment) {
				break
			}
			continue
		}
		at.body = markdown.Start{Offset: line.Next, Line: line.Number + 1}
		if at.present {
			at.end, at.unclosed = line.Offset, false
			break
		}
		at.present, at.unclosed = true, true
		at.start, at.end, at.line = line.Next, line.Next, line.Number+1
	}
	return at
}

func isFence(line []byte) bool {
	return len(line) >= 3 && line[0] == '-' && string(bytes.TrimRight(line, " \t")) == "---"
}

// skipComments reports whether a line holds only blanks and HTML comments.
func skipComments(line []byte, inComment *bool) bool {
	for {
		if *inComment {
			_, after, closed := bytes.Cut(line, []byte("-->"))
			if !closed {
				return true
			}
			line = after
		}
		line, *inComment = bytes.CutPrefix(bytes.TrimSpace(line), []byte("<!--"))
		if !*inComment {
			return len(line) == 0
		}
	}
}

func lineOf(data []byte, offset int) int {
	return 1 + bytes.Count(data[:offset], []byte("\n"))
}
