package state

import (
	"bytes"
	"iter"
	"strings"

	"brainwatch/model/markdown"
)

const commentStart, commentEnd = "<!--", "-->"

// HasCommentMark reports whether a text would start or end a comment in the decisions or the questions.
func HasCommentMark(text string) bool {
	return strings.Contains(text, commentStart) || strings.Contains(text, commentEnd)
}

// UnclosedComment is the line of a comment that runs to the end of the file, or 0.
func UnclosedComment(data []byte) int {
	opened := 0
	for line := range markdown.Lines(data) {
		switch {
		case !endsInComment(line.Text, opened > 0):
			opened = 0
		case opened == 0:
			opened = line.Number
		}
	}
	return opened
}

// uncommented yields the lines that no comment touches. Other tools read these files line by line, so a line
// that a comment only starts or ends on is left out too.
func uncommented(data []byte) iter.Seq[markdown.Line] {
	return func(yield func(markdown.Line) bool) {
		inComment := false
		for line := range markdown.Lines(data) {
			hidden := inComment || bytes.Contains(line.Text, []byte(commentStart))
			inComment = endsInComment(line.Text, inComment)
			if !hidden && !yield(line) {
				return
			}
		}
	}
}

func endsInComment(line []byte, startsInComment bool) bool {
	start, end := bytes.LastIndex(line, []byte(commentStart)), bytes.LastIndex(line, []byte(commentEnd))
	return start > end || startsInComment && end < 0
}
