package contracts

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Contract is the records of one file.
type Contract struct {
	// Fault is set when the file or its sections cannot be read. Nothing else is known then.
	Fault *front.Fault
	// RealityLine is 0 in a local format, which has targets and no records.
	RealityLine int
	Records     []*Record
	// Targets are the names that annotations and links may aim at.
	Targets []string
	// Strays look like records and lie outside both sections. InertHeadings are "### " lines in fences and comments.
	Strays        []*Record
	InertHeadings []int

	// chosenLine is that section's heading, and chosenEnd the one after it, if any.
	chosenLine, chosenEnd int

	byName   map[string]*Record  // nil for a target of a local format
	byAnchor map[string][]string // the names, by either spelling
}

// Layout is "canonical", "local" or "broken".
func (c *Contract) Layout() string {
	switch {
	case c.Fault != nil:
		return "broken"
	case c.RealityLine == 0:
		return "local"
	}
	return "canonical"
}

// Named returns the first record with a name, and whether the name is a target at all.
func (c *Contract) Named(name string) (*Record, bool) {
	record, ok := c.byName[name]
	return record, ok
}

// Anchored returns the first record with an anchor in either spelling, and whether the anchor is a target at all.
func (c *Contract) Anchored(anchor string) (*Record, bool) {
	names := c.NamesAt(anchor)
	if len(names) == 0 {
		return nil, false
	}
	return c.byName[names[0]], true
}

// NamesAt returns the targets that have an anchor. More than one is a fault of the contract.
func (c *Contract) NamesAt(anchor string) []string { return c.byAnchor[norm.NFC.String(anchor)] }

// SectionEnd is the line of the heading that ends the chosen section, or else the reality one. 0 is the file's end.
func (c *Contract) SectionEnd(ofChosen bool) int {
	if ofChosen {
		return c.chosenEnd
	}
	return c.chosenLine
}

// RecordAround returns the record that a line is part of, or nil.
func (c *Contract) RecordAround(line int) *Record {
	byEnd := func(record *Record, line int) int { return record.EndLine - line }
	i, _ := slices.BinarySearchFunc(c.Records, line, byEnd)
	if i == len(c.Records) || c.Records[i].Line > line {
		return nil
	}
	return c.Records[i]
}

var (
	// Numbered matches a heading of the old kind; its groups are the letter and the part after the dash.
	Numbered = regexp.MustCompile(`^[A-Z][A-Z0-9]*-([RCD])\d{3}(?:\s+—\s+(.*))?$`)
	aside    = regexp.MustCompile(`\s*_\(.*\)_$`)
)

type section uint8

const (
	outside section = iota
	generator
	reality
	chosen
)

// A contractReader goes through a contract line by line.
type contractReader struct {
	*Contract
	prose         []byte
	section       section
	generatorLine int
	headings      []string
	record        *Record
}

func parseContract(data, prose []byte) *Contract {
	contract := &Contract{byName: map[string]*Record{}, byAnchor: map[string][]string{}}
	r := contractReader{Contract: contract, prose: prose}
	for line := range markdown.Lines(prose) {
		isThird := bytes.HasPrefix(line.Text, []byte("### "))
		switch {
		case isThird || bytes.HasPrefix(line.Text, []byte("## ")):
			r.endRecord()
			r.heading(line, isThird)
		case isInertHeading(data, line):
			r.InertHeadings = append(r.InertHeadings, line.Number)
		case r.record != nil:
			r.record.readLine(prose, line)
		}
	}
	r.endRecord()
	return r.finish()
}

// isInertHeading reports whether a line that is blank in the prose is a record's heading in the data.
func isInertHeading(data []byte, line markdown.Line) bool {
	written := bytes.TrimLeft(data[line.Offset:line.Next], " \t")
	return bytes.HasPrefix(written, []byte("### ")) && len(bytes.TrimSpace(line.Text)) == 0
}

func (r *contractReader) heading(line markdown.Line, isThird bool) {
	span := headingText(r.prose, line)
	text := string(r.prose[span.Start:span.End])
	r.headings = append(r.headings, text)
	enter := func(next section, first *int) {
		if *first > 0 && r.Fault == nil {
			r.Fault = &front.Fault{Line: line.Number, Message: "the section " + text + " is there twice"}
		} else if *first == 0 {
			*first = line.Number
		}
		r.section = next
	}
	switch {
	case isThird:
		r.record = &Record{Name: text, Slug: Slug(text), NameSpan: span, Line: line.Number, EndLine: line.Number}
		r.record.Chosen, r.record.Generator = r.section == chosen, r.section == generator
	case text == "Generator" && r.RealityLine == 0 && r.chosenLine == 0:
		enter(generator, &r.generatorLine)
	case text == "Reality-based invariants":
		enter(reality, &r.RealityLine)
	case text == "Chosen invariants" || text == "Designed invariants":
		enter(chosen, &r.chosenLine)
	case r.section == chosen:
		r.section, r.chosenEnd = outside, line.Number
	case r.section != reality:
		r.section = outside
	}
}

// headingText finds the text of a heading of level two or three, less the #s that may close it.
func headingText(prose []byte, line markdown.Line) markdown.Span {
	text := bytes.TrimRight(line.Text, " \t")
	if open := bytes.TrimRight(text, "#"); bytes.HasSuffix(open, []byte(" ")) || bytes.HasSuffix(open, []byte("\t")) {
		text = open
	}
	return trimmed(prose, markdown.Span{Start: line.Offset + 3, End: line.Offset + max(len(text), 3)})
}

func (r *contractReader) endRecord() {
	if r.record == nil {
		return
	}
	r.record.resolveFields()
	if r.section != outside {
		r.Records = append(r.Records, r.record)
	} else if r.record.Field(Invariant) != nil {
		r.Strays = append(r.Strays, r.record)
	}
	r.record = nil
}

func (r *contractReader) finish() *Contract {
	switch {
	case r.RealityLine == 0:
		r.Fault, r.Records, r.Strays = nil, nil, nil
		for _, heading := range r.headings {
			name := aside.ReplaceAllString(heading, "")
			r.addTarget(name, nil)
			if m := Numbered.FindStringSubmatch(name); m != nil && m[2] != "" {
				r.addTarget(strings.TrimSpace(m[2]), nil)
			}
		}
	case r.Fault != nil:
		return &Contract{Fault: r.Fault}
	case r.chosenLine == 0:
		return broken(r.RealityLine, "the section Chosen invariants is missing")
	case r.chosenLine < r.RealityLine:
		return broken(r.RealityLine, "the section Chosen invariants comes before this one")
	}
	for _, record := range r.Records {
		r.addTarget(record.Name, record)
	}
	return r.Contract
}

func broken(line int, why string) *Contract {
	return &Contract{Fault: &front.Fault{Line: line, Message: why}}
}

func (c *Contract) addTarget(name string, record *Record) {
	if _, known := c.byName[name]; known {
		return
	}
	c.byName[name] = record
	c.Targets = append(c.Targets, name)
	for _, anchor := range spellings(name) {
		c.byAnchor[anchor] = append(c.byAnchor[anchor], name)
	}
}
