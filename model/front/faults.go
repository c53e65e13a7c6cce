package front

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"brainwatch/model/markdown"
)

// TextFault reports what keeps any text file from being read: its encoding, its line ends or a merge conflict.
func TextFault(data []byte) *Fault { return fileFault(data, extent{}) }

const conflictMessage = "the file has an unresolved merge conflict"

// IsConflict reports whether the fault is git's conflict markers.
func (f *Fault) IsConflict() bool { return f.Message == conflictMessage }

// LinesFault reports what hides the lines of a file from every reader: UTF-16, or lines that end in CR alone.
func LinesFault(data []byte) *Fault {
	if isUTF16(data) {
		return &Fault{1, "the file is encoded as UTF-16, not UTF-8", "Save the file as UTF-8."}
	}
	text := bytes.TrimSuffix(bytes.TrimSuffix(data, []byte("\n")), []byte("\r")) // the last line may end in any way
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 && utf8.Valid(text) {
		return &Fault{1, "the lines of the file end in CR alone", "Save the file with LF or CRLF line ends."}
	}
	return nil
}

// fileFault finds what is wrong with a file before any YAML is read.
func fileFault(data []byte, at extent) *Fault {
	if fault := LinesFault(data); fault != nil {
		return fault
	}
	if !utf8.Valid(data) {
		return invalidUTF8(data)
	}
	if line := conflictLine(data, at); line > 0 {
		return &Fault{
			Line:    line,
			Message: conflictMessage,
			Hint:    "Keep one side, and remove the <<<<<<<, ======= and >>>>>>> marker lines.",
		}
	}
	if at.unclosed {
		return &Fault{
			Line:    at.line - 1,
			Message: "the frontmatter that opens here is never closed",
			Hint:    "Add a line with only --- after its last key.",
		}
	}
	if !at.readable() {
		return &Fault{
			Line:    max(at.line-1, 1),
			Message: "the YAML is larger than the limit of 1 MiB",
			Hint:    "Move long text into the body, or into a file of its own.",
		}
	}
	return nil
}

// isUTF16 looks for its BOM, or for the zero bytes that it puts beside ASCII.
func isUTF16(data []byte) bool {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return true
	}
	return len(data) >= 4 && (data[0] == 0) != (data[1] == 0) &&
		(data[0] == 0) == (data[2] == 0) && (data[1] == 0) == (data[3] == 0)
}

func invalidUTF8(data []byte) *Fault {
	at := 0
	for {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size <= 1 {
			break
		}
		at += size
	}
	message := fmt.Sprintf("the file is not valid UTF-8: this line has the byte 0x%02X", data[at])
	return &Fault{lineOf(data, at), message, "Save the file as UTF-8, or type the character again."}
}

// conflictLine returns the line of git's first conflict marker, or 0. In the
// YAML any marker counts. In prose it takes a pair, outside code and comments.
func conflictLine(data []byte, at extent) int {
	opening, closing := []byte("<<<<<<<"), []byte(">>>>>>>")
	if !bytes.Contains(data, opening) {
		return 0
	}
	for line := range markdown.Lines(data[:at.end]) {
		if bytes.HasPrefix(line.Text, opening) {
			return line.Number
		}
	}
	opened := 0
	for line, region := range markdown.Regions(data, at.body) {
		if opened == 0 && !region.Inert() && bytes.HasPrefix(line.Text, opening) {
			opened = line.Number
		}
		if opened > 0 && bytes.HasPrefix(line.Text, closing) {
			return opened
		}
	}
	return 0
}

func notAMap(top Value) *Fault {
	shape := "plain text"
	if top.Kind == List {
		shape = "a list"
	}
	return &Fault{top.Line, "the YAML is " + shape + ", not a mapping of keys to values", hintKeyValue}
}

func tooDeep(line int) *Fault {
	return &Fault{
		Line:    line,
		Message: fmt.Sprintf("the YAML is nested deeper than the limit of %d levels", maxDepth),
		Hint:    "Flatten the lists and maps here.",
	}
}

func secondDocument(line int) *Fault {
	return &Fault{
		Line:    line,
		Message: "a second YAML document starts here, and would not be read",
		Hint:    "Remove the --- or ... line that divides the keys.",
	}
}

const (
	hintKeyValue = "Write each line as key: value, with a space after the colon."
	hintIndent   = "Line it up with the keys or list entries that it belongs with."
)
