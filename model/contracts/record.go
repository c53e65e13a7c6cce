package contracts

import (
	"regexp"
	"slices"
	"strings"

	"brainwatch/model/markdown"
	"brainwatch/model/nearest"
)

// The labels of the fields that rules read.
const (
	Invariant    = "Invariant"
	Scope        = "Scope"
	Mechanism    = "Mechanism"
	Evidence     = "Evidence"
	Verification = "Verification"
	Status       = "Status"
	LastRefined  = "Last refined"
	Renegotiable = "Renegotiable at"
	Enforcement  = "Enforcement"
	Impossible   = "Impossible if true"

	// rulesOut is the newer name of Impossible.
	rulesOut = "Rules out"
	goal     = "Goal"
)

// Required lists the labels that every record has, and Labels all that are known.
var (
	Required = []string{Invariant, Scope, Mechanism, Evidence, Impossible, Verification, Status, LastRefined}
	Labels   = slices.Concat(Required, []string{
		Renegotiable, "Components", "Generates", "Rejected alternatives", "Open question", Enforcement,
		goal, "Stands on", rulesOut,
	})
)

// A Record is one invariant.
type Record struct {
	Name, Slug    string
	NameSpan      markdown.Span
	Line, EndLine int
	// Chosen and Generator give the section; with neither it is that of reality.
	Chosen, Generator bool
	Fields            []*Field
	// Citations are the words that may be paths; whether they are depends on the repository.
	Citations []Citation

	open *Field
}

// A Field is a label with its value.
type Field struct {
	// Label is as written. Intended is the known label that it is or stands for, or "".
	// Meaning is the same, but for a label with two names it is the older.
	Label, Intended, Meaning string
	LabelSpan                markdown.Span
	Line                     int
	Value                    string
	// Parts are the lines of the value.
	Parts []Part

	// item is the whole first line, if it is a list item that could be part of the field above.
	item *Part
}

// A Part is the text of one line of a value.
type Part struct {
	Text string
	Line int
	Span markdown.Span
}

// A Citation is a path in a code span.
type Citation struct {
	Path, Field string
	Line        int
	Span        markdown.Span
}

var (
	fieldStart = regexp.MustCompile(`^(?:-\s+)?\*\*?([^*:]+):\*\*?`)
	citation   = regexp.MustCompile(`^([\w.-]+(?:/[\w.-]+)+\.\w+)(?::\S*)?$`)
	nonSpace   = regexp.MustCompile(`\S+`)
	exemption  = regexp.MustCompile(`(?i)review-time|no code locus`)
)

func (r *Record) readLine(prose []byte, line markdown.Line) {
	span := trimmed(prose, markdown.Span{Start: line.Offset, End: line.Offset + len(line.Text)})
	text := prose[span.Start:span.End]
	if len(text) == 0 {
		return
	}
	r.EndLine = line.Number
	if string(text) == "---" {
		r.open = nil
		return
	}
	if text[0] == '*' || text[0] == '-' {
		if m := fieldStart.FindSubmatchIndex(text); m != nil {
			label := trimmed(prose, markdown.Span{Start: span.Start + m[2], End: span.Start + m[3]})
			field := &Field{Label: string(prose[label.Start:label.End]), LabelSpan: label, Line: line.Number}
			if text[0] == '-' && r.open != nil {
				field.item = &Part{Text: string(text), Line: line.Number, Span: span}
			}
			r.open = field
			r.Fields = append(r.Fields, field)
			span = trimmed(prose, markdown.Span{Start: span.Start + m[1], End: span.End})
		}
	}
	if r.open != nil && span.End > span.Start {
		part := Part{Text: string(prose[span.Start:span.End]), Line: line.Number, Span: span}
		r.open.Parts = append(r.open.Parts, part)
	}
}

// resolveFields works out the values, what each label stands for, and the citations.
func (r *Record) resolveFields() {
	r.readLabels()
	r.joinListItems()
	for _, field := range r.Fields {
		texts := make([]string, len(field.Parts))
		for i, part := range field.Parts {
			texts[i] = part.Text
		}
		field.Value = strings.Join(texts, " ")
	}
	for _, field := range r.Fields {
		mayCite := field.Meaning == Mechanism || field.Meaning == Evidence || field.Meaning == Verification
		if mayCite && r.Field(field.Meaning) == field {
			r.readCitations(field)
		}
	}
}

// MeaningOf gives the older name of a label that has two, and any other as it is.
func MeaningOf(label string) string {
	if label == rulesOut {
		return Impossible
	}
	return label
}

func (r *Record) readLabels() {
	for _, field := range r.Fields {
		if slices.Contains(Labels, field.Label) {
			field.Intended, field.Meaning = field.Label, MeaningOf(field.Label)
		}
	}
	for _, field := range r.Fields {
		if field.Meaning != "" {
			continue
		}
		lacking := slices.DeleteFunc(slices.Clone(Labels), func(label string) bool {
			// Two edits turn many a word that leads a list item into so short a label: Tool, Load, Local.
			tooShort := label == goal && field.item != nil && !strings.EqualFold(field.Label, goal)
			return tooShort || r.Field(MeaningOf(label)) != nil
		})
		field.Intended, _ = nearest.Only(field.Label, lacking)
		field.Meaning = MeaningOf(field.Intended)
	}
}

// joinListItems gives each list item whose lead stands for no label to the field above it.
func (r *Record) joinListItems() {
	var fields []*Field
	for _, field := range r.Fields {
		if field.Meaning != "" || field.item == nil {
			fields = append(fields, field)
			continue
		}
		above := fields[len(fields)-1]
		later := slices.DeleteFunc(field.Parts, func(part Part) bool { return part.Line == field.Line })
		above.Parts = append(append(above.Parts, *field.item), later...)
	}
	r.Fields = fields
}

func (r *Record) readCitations(field *Field) {
	if !strings.Contains(field.Value, "/") {
		return
	}
	for _, word := range r.CodeWords(field.Meaning) {
		if m := citation.FindStringSubmatch(word.Text); m != nil {
			span := markdown.Span{Start: word.Span.Start, End: word.Span.Start + len(m[1])}
			r.Citations = append(r.Citations, Citation{Path: m[1], Field: field.Meaning, Line: word.Line, Span: span})
		}
	}
}

// CodeWords returns the words in the code spans of a field.
func (r *Record) CodeWords(meaning string) []Part {
	field := r.Field(meaning)
	if field == nil {
		return nil
	}
	var words []Part
	for _, part := range field.Parts {
		for _, inner := range codeSpans([]byte(part.Text)) {
			code, start := part.Text[inner.Start:inner.End], part.Span.Start+inner.Start
			for _, word := range nonSpace.FindAllStringIndex(code, -1) {
				span := markdown.Span{Start: start + word[0], End: start + word[1]}
				words = append(words, Part{Text: code[word[0]:word[1]], Line: part.Line, Span: span})
			}
		}
	}
	return words
}

// Field returns the last field with a meaning, or nil.
func (r *Record) Field(meaning string) *Field {
	for _, field := range slices.Backward(r.Fields) {
		if field.Meaning == meaning {
			return field
		}
	}
	return nil
}

// Value returns the value of a field, or "".
func (r *Record) Value(meaning string) string {
	if field := r.Field(meaning); field != nil {
		return field.Value
	}
	return ""
}

// Kind is "chosen", "generator", "reality" or "renegotiable".
func (r *Record) Kind() string {
	switch {
	case r.Chosen:
		return "chosen"
	case r.Generator:
		return "generator"
	case r.Value(Renegotiable) != "":
		return "renegotiable"
	}
	return "reality"
}

// Exempt reports whether the record needs no annotation.
func (r *Record) Exempt() bool { return exemption.MatchString(r.Value(Enforcement)) }
