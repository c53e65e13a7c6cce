package markdown

import (
	"bytes"
	"iter"
)

// Region says what kind of text a line is.
type Region uint8

// The regions of a body. The lines that open and close a fence belong to it.
const (
	Prose Region = iota
	Fence
	Comment
)

// Inert reports whether headings and links in the region do not count.
func (r Region) Inert() bool { return r != Prose }

// Regions yields each line with the region in which it begins. A line of prose
// with a comment further along is Prose.
func Regions(data []byte, from Start) iter.Seq2[Line, Region] {
	return func(yield func(Line, Region) bool) {
		reader := regionReader{lastClose: bytes.LastIndex(data, []byte("-->"))}
		for line := range LinesFrom(data, from) {
			if !yield(line, reader.read(line)) {
				return
			}
		}
	}
}

// regionReader remembers the fence or comment that earlier lines left open.
type regionReader struct {
	fence     []byte // the opening run of backticks or tildes
	column    int    // where that run began
	contained bool   // it followed a list marker or a >, and ends with that
	inComment bool
	lastClose int // offset of the file's last -->
}

func (r *regionReader) read(line Line) Region {
	if r.fence != nil && r.continuesFence(line.Text) {
		return Fence
	}
	content := trimContainers(line.Text)
	if !r.inComment && r.opensFence(line.Text, content) {
		return Fence
	}
	region := Prose
	if r.inComment || bytes.HasPrefix(bytes.TrimLeft(line.Text, " \t"), []byte("<!--")) {
		region = Comment
	}
	// In the middle of prose, a <!-- that nothing closes is only text.
	if region == Comment || line.Offset < r.lastClose {
		r.followComments(line.Text)
	}
	return region
}

func (r *regionReader) opensFence(text, content []byte) bool {
	if len(content) < 3 || content[0] != '`' && content[0] != '~' {
		return false
	}
	run := leadingRun(content)
	if len(run) < 3 || run[0] == '`' && bytes.IndexByte(content[len(run):], '`') >= 0 {
		return false
	}
	r.fence = run
	r.column = len(text) - len(content)
	r.contained = r.column > 3 || len(trimBlanks(text[:r.column])) > 0
	return true
}

func (r *regionReader) continuesFence(text []byte) bool {
	margin, deepest := " ", 3
	if r.contained {
		margin, deepest = " \t>", r.column+3
	}
	content := bytes.TrimLeft(text, margin)
	column := len(text) - len(content)
	switch {
	case len(content) == 0:
	case r.contained && column == 0:
		r.fence = nil
		return false
	case column <= deepest && bytes.HasPrefix(content, r.fence):
		if len(trimBlanks(content)) == len(leadingRun(content)) {
			r.fence = nil
		}
	}
	return true
}

// followComments notes whether a comment is open at the end of a line.
func (r *regionReader) followComments(text []byte) {
	for len(text) > 0 {
		if r.inComment {
			_, after, closed := bytes.Cut(text, []byte("-->"))
			text, r.inComment = after, !closed
			continue
		}
		i := bytes.IndexAny(text, "<`\\")
		if i < 0 {
			return
		}
		text = text[i:]
		switch text[0] {
		case '`':
			run := leadingRun(text)
			text = text[len(run):]
			if _, after, closed := bytes.Cut(text, run); closed {
				text = after
			}
		case '\\':
			text = text[min(2, len(text)):]
		default:
			r.inComment = bytes.HasPrefix(text, []byte("<!--"))
			text = text[1:]
		}
	}
}

// trimContainers drops the indentation, list markers and > that begin a line.
func trimContainers(text []byte) []byte {
	for {
		text = bytes.TrimLeft(text, " \t>")
		rest, markers := bytes.TrimLeft(text, "0123456789"), "-+*"
		if len(rest) < len(text) {
			markers = ".)"
		}
		if len(rest) < 2 || rest[1] != ' ' || !bytes.ContainsAny(rest[:1], markers) {
			return text
		}
		text = rest[2:]
	}
}

// leadingRun returns the first byte of text and its repetitions.
func leadingRun(text []byte) []byte {
	n := 1
	for n < len(text) && text[n] == text[0] {
		n++
	}
	return text[:n]
}
