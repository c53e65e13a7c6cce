package decisions

import (
	"strings"

	"brainwatch/model/lazy"
	"brainwatch/model/markdown"
)

// A Dialect is a way to write a status.
type Dialect string

// The dialects.
const (
	InSection     Dialect = "section"
	InList        Dialect = "list"
	InLine        Dialect = "line"
	InFrontmatter Dialect = "frontmatter"
	None          Dialect = "none"
)

// A State is what the first word of a status means.
type State string

// The states.
const (
	Proposed   State = "proposed"
	Accepted   State = "accepted"
	Superseded State = "superseded"
	Deprecated State = "deprecated"
	Rejected   State = "rejected"
	Other      State = "other"
)

// States lists them all.
func States() []State { return []State{Proposed, Accepted, Superseded, Deprecated, Rejected, Other} }

var stateOfWord = map[string]State{
	"proposed": Proposed, "draft": Proposed, "pending": Proposed,
	"accepted": Accepted, "approved": Accepted, "active": Accepted, "implemented": Accepted, "implementable": Accepted,
	"superseded": Superseded, "superceded": Superseded, "replaced": Superseded,
	"deprecated": Deprecated, "rejected": Rejected,
}

// A Status is one place where a record gives its status.
type Status struct {
	Dialect Dialect
	State   State
	// Text is as written, without a label, quotes or a comment at its end.
	Text string
	Line int
	// Span holds Text, and Word its first word less emphasis. Both are empty where YAML
	// does not spell the text out on one line. Word is empty if the text starts with no word.
	Span, Word markdown.Span
	// Lead is all that precedes Text on its line, such as "- **Status:** ", and Trail any emphasis that Lead left open.
	Lead, Trail string
}

var (
	firstWord = lazy.Regexp(`^[*_]*([\pL\pN]+)`)
	inPart    = lazy.Regexp(`(?i)^[^\pL\pN]+in\s+part(?:\b|_)`)
)

func newStatus(dialect Dialect, value text) Status {
	status := Status{Dialect: dialect, State: Other, Text: value.string, Line: value.line, Span: value.span()}
	match := firstWord().FindStringSubmatchIndex(value.string)
	if match == nil {
		return status
	}
	word := value.slice(match[2], match[3])
	status.Word = word.span()
	state, known := stateOfWord[strings.ToLower(word.string)]
	isPartial := state == Superseded && inPart().MatchString(value.string[match[3]:])
	if known && !isPartial {
		status.State = state
	}
	return status
}

// CommonDialect is that of most of the last five records, which are sorted by name. The last wins a tie.
// Records without a status have no say, so it is None only if none of the five has one.
func CommonDialect(records []*Record) Dialect {
	common, votes := None, map[Dialect]int{}
	for _, record := range records[max(0, len(records)-5):] {
		if dialect := record.Dialect(); dialect != None {
			votes[dialect]++
			if votes[dialect] >= votes[common] {
				common = dialect
			}
		}
	}
	return common
}
