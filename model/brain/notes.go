package brain

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"brainwatch/model/front"
	"brainwatch/model/lazy"
	"brainwatch/model/markdown"
)

// The notes that lie beside a thread.md.
const (
	CandidatesFile = "decisions-candidates.md"
	QuestionsFile  = "open-questions.md"
)

// The tags that have a consequence.
const (
	// Locking marks a candidate that is ready to become a leaf.
	Locking = "locking"
	// Blocker marks a question that should be answered before a promotion.
	Blocker = "blocker"
)

// An Entry is a candidate or a question: a heading of the form `### [TAG] Title`.
type Entry struct {
	// Tag is in lower case.
	Tag, Title string
	Line       int
}

// IsNotes reports whether the file holds candidates or questions.
func (d *Document) IsNotes() bool {
	name := path.Base(d.Canonical)
	return d.Kind == Exempt && (name == CandidatesFile || name == QuestionsFile)
}

var (
	entryHeading = lazy.Regexp(`^\[\s*([\pL-]+)\s*\]\s+(\S.*)$`)
	// The original tool starts each file with a sample entry, whose title is like {{QUESTION}}.
	placeholder = regexp.MustCompile(`^\{\{\w+\}\}$`)
)

func entries(data []byte) []Entry {
	if !bytes.Contains(data, []byte("###")) {
		return nil
	}
	var found []Entry
	for _, heading := range markdown.Headings(data, front.Parse(data).BodyStart()) {
		parts := entryHeading().FindStringSubmatch(heading.Text)
		if heading.Level == 3 && parts != nil && !placeholder.MatchString(parts[2]) {
			found = append(found, Entry{Tag: strings.ToLower(parts[1]), Title: parts[2], Line: heading.Line})
		}
	}
	return found
}
