package contracts

import (
	"regexp"
	"strings"

	"brainwatch/model/markdown"
)

// A Mention is emphasised text in a field, which may be the name of a record.
type Mention struct {
	// Name has its white space folded.
	Name string
	Line int
	// Span lies inside the emphasis, and may run over several lines.
	Span markdown.Span
}

var emphasis = regexp.MustCompile(`\*+([^*\s][^*]*)\*+|\b_+([^_\s](?:[^_]|\B_+\B)*?)_+\b`)

// Mentions returns what the value has in emphasis, outside its code spans.
func (f *Field) Mentions() []Mention {
	if !strings.ContainsAny(f.Value, "*_") {
		return nil
	}
	masked := []byte(f.Value)
	for whole := range codeSpans(masked) {
		copy(masked[whole.Start:], strings.Repeat("x", whole.End-whole.Start))
	}
	var mentions []Mention
	for _, m := range emphasis.FindAllSubmatchIndex(masked, -1) {
		start, end := max(m[2], m[4]), max(m[3], m[5])
		name := strings.Trim(f.Value[start:end], " _")
		if name == "" {
			continue
		}
		start += strings.Index(f.Value[start:end], name)
		line, first := f.place(start)
		_, last := f.place(start + len(name))
		span := markdown.Span{Start: first, End: last}
		mentions = append(mentions, Mention{Name: folded([]byte(name)), Line: line, Span: span})
	}
	return mentions
}

// place turns an offset in the value into a line and an offset in the file.
func (f *Field) place(offset int) (line, inFile int) {
	for _, part := range f.Parts {
		if offset <= len(part.Text) {
			return part.Line, part.Span.Start + offset
		}
		offset -= len(part.Text) + len(" ")
	}
	return 0, 0
}
