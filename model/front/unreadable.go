package front

import (
	"bytes"
	"strings"

	"brainwatch/model/markdown"
)

// Unreadable is the Fault of a file, or a directory, whose bytes were not to be had.
func Unreadable(cause error) *Fault {
	return &Fault{
		Message: "this cannot be read: " + cause.Error(),
		Hint:    "Make it a regular file that can be read, or move it away.",
	}
}

// Missing is the Fault of a file that needs frontmatter and has none.
func Missing() *Fault {
	return &Fault{
		Message: "the file has no frontmatter",
		Hint:    "Start the file with its keys between two lines of ---.",
	}
}

// Guess picks the value of a key out of a file that does not parse, so that the file can still be named.
func Guess(data []byte, key string) string {
	const farEnough = 200
	for line := range markdown.Lines(data) {
		if rest, found := bytes.CutPrefix(line.Text, []byte(key+":")); found {
			text, _, _ := strings.Cut(string(rest), " #")
			return strings.Trim(text, " \t\"'")
		}
		if line.Number > farEnough {
			break
		}
	}
	return ""
}
