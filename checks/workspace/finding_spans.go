package workspace

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// FindingSpans says which bytes each of one file's findings is about: the reference that it names, else its subject,
// else the YAML value on its line, else that line's text. One about the whole file gets the first line.
func (s *State) FindingSpans(file string, data []byte, findings []checks.Finding) []markdown.Span {
	spans := make([]markdown.Span, len(findings))
	lines := slices.Collect(markdown.Lines(data))
	if len(lines) == 0 || len(findings) == 0 {
		return spans
	}
	marker := marker{data: data, lines: lines, names: namesOf(data, s.referencesIn(file))}
	marker.scalars = map[int][]string{}
	if markdown.IsFile(file) {
		marker.noteScalars(front.Parse(data).Value)
	} else if slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(file))) {
		marker.noteScalars(front.ParseYAML(data).Value)
	}
	for i, finding := range findings {
		spans[i] = marker.mark(finding)
	}
	return spans
}

// A marker places findings in one file.
type marker struct {
	data  []byte
	lines []markdown.Line
	names []Name
	// scalars holds the YAML values of each line.
	scalars map[int][]string
}

func (m marker) noteScalars(value front.Value) {
	switch value.Kind {
	case front.Scalar:
		m.scalars[value.Line] = append(m.scalars[value.Line], value.Text)
	case front.Map:
		for _, member := range value.Members() {
			m.noteScalars(member)
		}
	default:
		for _, entry := range value.List() {
			m.noteScalars(entry)
		}
	}
}

func (m marker) mark(finding checks.Finding) markdown.Span {
	line := m.lines[min(max(finding.Line, 1), len(m.lines))-1]
	whole := lineSpan(line)
	whole.Start = whole.End - len(bytes.TrimLeft(line.Text, " \t"))
	whole.End = whole.Start + len(bytes.TrimSpace(line.Text))
	if finding.Line != line.Number {
		return whole
	}
	return cmp.Or(m.reference(finding, whole), m.value(finding), subjectSpan(finding, line), whole)
}

// reference is the one on the line that the finding names most nearly, or zero.
func (m marker) reference(finding checks.Finding, line markdown.Span) (nearest markdown.Span) {
	best := 0
	for _, name := range m.names {
		if name.Span.Start < line.Start || name.Span.Start >= line.End {
			continue
		}
		if score := nearness(finding, string(m.data[name.Span.Start:name.Span.End])); score > best {
			best, nearest = score, name.Span
		}
	}
	return nearest
}

// nearness is 0 for a text that the finding does not name.
func nearness(finding checks.Finding, text string) int {
	path, _, _ := strings.Cut(text, "#")
	switch {
	case text == finding.Subject:
		return 4
	case path != "" && path == finding.Subject:
		return 3
	case wordIndex(finding.Subject, text) >= 0:
		return 2
	case wordIndex(finding.Message, text) >= 0:
		return 1
	}
	return 0
}

// value is the one on the line that the finding names, else all of them, or zero.
func (m marker) value(finding checks.Finding) (all markdown.Span) {
	texts := m.scalars[finding.Line]
	if len(texts) == 0 {
		return all
	}
	named := slices.MaxFunc(texts, func(a, b string) int { return nearness(finding, a) - nearness(finding, b) })
	if nearness(finding, named) > 0 {
		return valueSpan(m.lines, finding.Line, named, nil)
	}
	first := valueSpan(m.lines, finding.Line, texts[0], nil)
	last := valueSpan(m.lines, finding.Line, texts[len(texts)-1], nil)
	return markdown.Span{Start: first.Start, End: max(first.End, last.End)}
}

// subjectSpan is zero unless the message spells out the subject too: others are labels, such as "cycle".
func subjectSpan(finding checks.Finding, line markdown.Line) markdown.Span {
	at := wordIndex(string(line.Text), finding.Subject)
	if at < 0 || !strings.Contains(finding.Message, finding.Subject) {
		return markdown.Span{}
	}
	return markdown.Span{Start: line.Offset + at, End: line.Offset + at + len(finding.Subject)}
}

// wordIndex finds word where it is no part of a longer name, or is -1.
func wordIndex(text, word string) int {
	continues := func(r rune, _ int) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_/", r)
	}
	for from := 0; word != ""; from++ {
		next := strings.Index(text[from:], word)
		if next < 0 {
			break
		}
		from += next
		before, after := text[:from], text[from+len(word):]
		if !continues(utf8.DecodeLastRuneInString(before)) && !continues(utf8.DecodeRuneInString(after)) {
			return from
		}
	}
	return -1
}
