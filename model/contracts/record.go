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
)

// Required lists the labels that every record has, and Labels all that are known.
var (
	Required = []string{Invariant, Scope, Mechanism, Evidence, "Impossible if true", Verification, Status, LastRefined}
	Labels   = slices.Concat(Required, []string{Renegotiable, "Components", "Generates", "Rejected alternatives", "Open question", Enforcement})
)

// A Record is one invariant.
type Record struct {
	Name, Slug    string
	NameSpan      markdown.Span
	Line, EndLine int
	Chosen        bool
	Fields        []*Field
	// Citations are the words that may be paths; whether they are depends on the repository.
	Citations []Citation

	open *Field
}

// A Field is a label with its value.
type Field struct {
	// Label is as written. Meaning is the known label that it is or stands for, or "".
	Label, Meaning string
	LabelSpan      markdown.Span
	Line           int
	Value          string
	// Parts are the lines of the value.
	Parts []Part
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
}

var (
	fieldStart = regexp.MustCompile(`^(?:-\s+)?\*\*?([^*:]+):\*\*?`)
	citation   = regexp.MustCompile(`^([\w.-]+(?:/[\w.-]+)+\.\w+)(?::\S*)?$`)
	exemption  = regexp.MustCompile(`(?i)review-time|no code locus`)
)

func (r *Record) readLine(prose []byte, line markdown.Line) {
	span := trimmed(prose, markdown.Span{Start: line.Offset, End: line.Offset + len(line.Text)})
	text := prose[span.Start:span.End]
	if len(text) == 0 {
		return
	}
	if r.EndLine = line.Number; string(text) == "---" {
		r.open = nil
		return
	}
	if text[0] == '*' || text[0] == '-' {
		if m := fieldStart.FindSubmatchIndex(text); m != nil {
			label := trimmed(prose, markdown.Span{Start: span.Start + m[2], End: span.Start + m[3]})
			r.open = &Field{Label: string(prose[label.Start:label.End]), LabelSpan: label, Line: line.Number}
			r.Fields, span = append(r.Fields, r.open), trimmed(prose, markdown.Span{Start: span.Start + m[1], End: span.End})
		}
	}
	if r.open != nil && span.End > span.Start {
		r.open.Parts = append(r.open.Parts, Part{Text: string(prose[span.Start:span.End]), Line: line.Number, Span: span})
	}
}

// settle works out the values, what each label stands for, and the citations.
func (r *Record) settle() {
	for _, field := range r.Fields {
		texts := make([]string, len(field.Parts))
		for i, part := range field.Parts {
			texts[i] = part.Text
		}
		if field.Value = strings.Join(texts, " "); slices.Contains(Labels, field.Label) {
			field.Meaning = field.Label
		}
	}
	for _, field := range r.Fields {
		if field.Meaning == "" {
			lacking := slices.DeleteFunc(slices.Clone(Labels), func(label string) bool { return r.Field(label) != nil })
			field.Meaning, _ = nearest.Only(field.Label, lacking)
		}
	}
	for _, field := range r.Fields {
		if (field.Meaning == Mechanism || field.Meaning == Evidence || field.Meaning == Verification) && r.Field(field.Meaning) == field {
			r.readCitations(field)
		}
	}
}

func (r *Record) readCitations(field *Field) {
	for _, part := range field.Parts {
		for _, span := range CodeSpans(part.Text) {
			for word := range strings.FieldsSeq(span) {
				if !strings.Contains(word, "/") {
					continue
				}
				if m := citation.FindStringSubmatch(word); m != nil {
					r.Citations = append(r.Citations, Citation{Path: m[1], Field: field.Meaning, Line: part.Line})
				}
			}
		}
	}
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

// Kind is "chosen", "reality" or "renegotiable".
func (r *Record) Kind() string {
	switch {
	case r.Chosen:
		return "chosen"
	case r.Value(Renegotiable) != "":
		return "renegotiable"
	}
	return "reality"
}

// Exempt reports whether the record needs no annotation.
func (r *Record) Exempt() bool { return exemption.MatchString(r.Value(Enforcement)) }
