package decisions

import (
	"regexp"
	"strings"

	"brainwatch/model/markdown"
)

const (
	blanks   = " \t"
	emphasis = "*_"
	// unplaced is the offset of a text that the file does not spell out, such as a folded YAML value.
	unplaced = -1
)

// A text is a piece of a line that knows where it stands in the file.
type text struct {
	string
	line, offset int
}

func (t text) slice(start, end int) text {
	t.string = t.string[start:end]
	if t.offset != unplaced {
		t.offset += start
	}
	return t
}

func (t text) from(start int) text { return t.slice(start, len(t.string)) }

func (t text) trimLeft(cutset string) text {
	return t.from(len(t.string) - len(strings.TrimLeft(t.string, cutset)))
}

func (t text) trimRight(cutset string) text {
	return t.slice(0, len(strings.TrimRight(t.string, cutset)))
}

func (t text) trim(cutset string) text { return t.trimLeft(cutset).trimRight(cutset) }

func (t text) span() markdown.Span {
	if t.offset == unplaced {
		return markdown.Span{}
	}
	return markdown.Span{Start: t.offset, End: t.offset + len(t.string)}
}

var bullet = regexp.MustCompile(`^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]+`)

// cutBullet returns a line less its indentation and list marker, and whether it had a marker.
func (t text) cutBullet() (text, bool) {
	marker := bullet.FindString(t.string)
	return t.from(len(marker)).trimLeft(blanks), marker != ""
}

// withoutComments blanks the HTML comments of a line, so that all else keeps its offset.
func (t text) withoutComments(startsInComment bool) text {
	if !startsInComment && !strings.Contains(t.string, "<!--") {
		return t
	}
	line := []byte(t.string)
	for at := 0; at < len(line); at++ {
		rest := t.string[at:]
		switch {
		case startsInComment && at == 0 || strings.HasPrefix(rest, "<!--"):
			length := len(rest)
			if end := strings.Index(rest, "-->"); end >= 0 {
				length = end + len("-->")
			}
			copy(line[at:], strings.Repeat(" ", length))
			at += length - 1
		case rest[0] == '`':
			ticks := rest[:len(rest)-len(strings.TrimLeft(rest, "`"))]
			if end := strings.Index(rest[len(ticks):], ticks); end >= 0 {
				at += end + len(ticks)
			}
			at += len(ticks) - 1
		}
	}
	t.string = string(line)
	return t
}
