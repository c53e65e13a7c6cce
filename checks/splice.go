package checks

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/model/markdown"
)

// A Splice is a fix as data: one stretch of one file, and what takes its place.
// Any number of them are made in one pass over the file.
type Splice struct {
	// Path is from the root.
	Path   string
	locate func(file *Text) (markdown.Span, string)
}

// A Text is a file with its table of lines, to locate many splices in.
type Text struct {
	data  []byte
	lines []markdown.Line
}

// NewText finds the lines of a file.
func NewText(data []byte) *Text {
	return &Text{data: data, lines: slices.Collect(markdown.Lines(data))}
}

// In returns the bytes that the splice replaces in a file, and their replacement.
func (s Splice) In(file *Text) (markdown.Span, string) { return s.locate(file) }

// ReplaceFix puts text in the place of a span.
func ReplaceFix(title, path string, span markdown.Span, text string) *Fix {
	return spliceFix(title, path, func(*Text) (markdown.Span, string) { return span, text })
}

// InsertLinesFix adds lines after a line, as markdown.InsertLines does.
func InsertLinesFix(title, path string, after int, lines ...string) *Fix {
	return spliceFix(title, path, func(file *Text) (markdown.Span, string) {
		at, ending := file.endOf(after), markdown.LineEnding(file.data)
		text := strings.Join(lines, ending)
		if file.endsMidLine(at) {
			return markdown.Span{Start: at, End: at}, ending + text
		}
		return markdown.Span{Start: at, End: at}, text + ending
	})
}

// RemoveLinesFix drops the lines first to last, as markdown.RemoveLines does.
func RemoveLinesFix(title, path string, first, last int) *Fix {
	fix := spliceFix(title, path, func(file *Text) (markdown.Span, string) {
		cut := markdown.Span{Start: file.endOf(first - 1), End: file.endOf(last)}
		if first > 1 && first <= len(file.lines) && file.endsMidLine(cut.End) {
			previous := file.lines[first-2]
			cut.Start = previous.Offset + len(previous.Text)
		}
		return cut, ""
	})
	fix.Removes = true
	return fix
}

func spliceFix(title, path string, locate func(*Text) (markdown.Span, string)) *Fix {
	splice := &Splice{Path: path, locate: locate}
	return &Fix{Title: title, Splice: splice, Apply: func(draft *Draft) error {
		_, err := draft.Splice(path, []*Splice{splice})
		return err
	}}
}

// endOf is the offset past a line and its ending. Line 0 ends where the text begins.
func (t *Text) endOf(line int) int {
	switch {
	case len(t.lines) == 0:
		return len(t.data)
	case line < 1:
		return t.lines[0].Offset
	}
	return t.lines[min(line, len(t.lines))-1].Next
}

func (t *Text) endsMidLine(offset int) bool {
	return offset > t.endOf(0) && t.data[offset-1] != '\n'
}

// Splice makes splices in one file, and reports for each whether it was made: of two that overlap, only the first is.
func (d *Draft) Splice(path string, splices []*Splice) (made []bool, err error) {
	type located struct {
		index int
		span  markdown.Span
		text  string
	}
	made = make([]bool, len(splices))
	err = d.Edit(path, func(data []byte) ([]byte, error) {
		file, edits := NewText(data), make([]located, len(splices))
		for i, splice := range splices {
			span, text := splice.In(file)
			edits[i] = located{i, span, text}
		}
		slices.SortStableFunc(edits, func(a, b located) int {
			return cmp.Or(cmp.Compare(a.span.Start, b.span.Start), cmp.Compare(a.span.End, b.span.End))
		})
		var edited []byte
		var last located
		for i, edit := range edits {
			repeats := i > 0 && edit.span == last.span && edit.text == last.text
			if edit.span.Start < last.span.End || repeats {
				continue
			}
			edited = append(edited, data[last.span.End:edit.span.Start]...)
			edited = append(edited, edit.text...)
			made[edit.index], last = true, edit
		}
		return append(edited, data[last.span.End:]...), nil
	})
	return made, err
}
