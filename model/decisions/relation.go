package decisions

import (
	"regexp"
	"strconv"
	"strings"

	"brainwatch/model/markdown"
)

// A Kind is what a relation says of the record that holds it.
type Kind string

// The kinds of relation.
const (
	Supersedes   Kind = "supersedes"
	SupersededBy Kind = "superseded by"
	Amends       Kind = "amends"
	AmendedBy    Kind = "amended by"
	RelatesTo    Kind = "relates to"
)

// The frontmatter keys that hold relations.
const (
	SupersedesKey   = "supersedes"
	SupersededByKey = "superseded_by"
)

// A Relation is a line, a list item or a YAML value that ties a record to others.
type Relation struct {
	Kind Kind
	Line int
	// Key is the frontmatter key that holds it, if any: one of the two above, or "status".
	Key string
	// Targets are candidates. Only the log can tell whether a word is an id; the first that is none ends the list.
	Targets []Target
}

// A Target is a link, a number, or a word that may be an id.
type Target struct {
	// Text is as written at Span; of a link, it is the destination.
	Text string
	Span markdown.Span
	Link *Link
	// ID is set for all but a link.
	ID       string
	Numbered bool
	Number   int
	// Prefix precedes the number, in lower case and with a hyphen: "adr-".
	Prefix string
}

var (
	relationWords = regexp.MustCompile(`(?i)^[*_]*(?:` +
		`(super[sc]eded|replaced)[*_]*\s+by|(super[sc]edes)|(amended)[*_]*\s+by|(amends)|(relates)\s+to` +
		`)(?:\b|_)[*_]*\s*:?[*_\s]*`)
	kindOfGroup = []Kind{SupersededBy, Supersedes, AmendedBy, Amends, RelatesTo}

	bracketed  = `^\[((?:[^\[\]\\]|\\.|\[[^\[\]]*\])*)\]`
	inlineLink = regexp.MustCompile(bracketed + `\(\s*(?:<([^>]*)>|((?:[^\s()]|\([^\s()]*\))*))[^)]*\)`)
	namedLink  = regexp.MustCompile(bracketed + `(?:\[[^\[\]]*\])?`)
	word       = regexp.MustCompile(`^(?:(?i:ADR) \d+)?[^\s,;:()*]*`)
	numberWord = regexp.MustCompile(`^(?:((?i:ADR))[- ]?|([A-Za-z]+)-)?(\d{1,4})$`)
	lineEnd    = regexp.MustCompile(`^[*_.;\s]*$`)
	separator  = regexp.MustCompile(`^[*_]*(?:\s*,\s*(?:(?i:and)\s+)?|\s+(?i:and)\s+)[*_]*`)
	thousands  = regexp.MustCompile(`^,\d{3}\b`)
)

// cutRelation returns the kind of relation that a text starts with, and what follows its words.
func cutRelation(line text) (kind Kind, rest text, found bool) {
	match := relationWords.FindStringSubmatchIndex(line.string)
	if match == nil {
		return "", line, false
	}
	for group, named := range kindOfGroup {
		if match[2*group+2] >= 0 {
			kind = named
		}
	}
	return kind, line.from(match[1]), true
}

// targetsAt reads the targets at the head of a text.
func (p *parser) targetsAt(rest text) []Target {
	var targets []Target
	for rest = rest.trimLeft(blanks + emphasis); rest.string != ""; {
		target, length := p.targetAt(rest)
		if length == 0 {
			break
		}
		if target.Text != "" {
			targets = append(targets, target)
		}
		between := separator.FindString(rest.string[length:])
		if between == "" {
			break
		}
		rest = rest.from(length + len(between))
	}
	return targets
}

// targetAt returns no length where no target stands, and the zero Target for a link to another host.
func (p *parser) targetAt(rest text) (target Target, length int) {
	if match := inlineLink.FindStringSubmatchIndex(rest.string); match != nil {
		return linkTarget(rest.slice(max(match[4], match[6]), max(match[5], match[7]))), match[1]
	}
	if match := namedLink.FindStringSubmatch(rest.string); match != nil {
		definition, defined := p.definitionOf(match[1], rest.line)
		if !defined {
			return Target{}, 0
		}
		return linkTarget(definition), len(match[0])
	}
	written := rest.slice(0, len(word.FindString(rest.string))).trimRight("._")
	target = Target{Text: written.string, Span: written.span(), ID: strings.TrimSuffix(written.string, ".md")}
	match := numberWord.FindStringSubmatch(written.string)
	if match == nil {
		return target, len(written.string)
	}
	after := rest.string[len(written.string):]
	if prefix := match[1] + match[2]; prefix != "" {
		target.Prefix = strings.ToLower(prefix) + "-"
	} else if !endsNumber(after) {
		return Target{}, 0
	}
	target.Numbered = true
	target.Number, _ = strconv.Atoi(match[3]) // at most four digits
	return target, len(written.string)
}

// endsNumber tells "7" and "7 and 8" from "2 drafts" and "2,000 lines".
func endsNumber(after string) bool {
	return lineEnd.MatchString(after) || separator.MatchString(after) && !thousands.MatchString(after)
}

func linkTarget(destination text) Target {
	link, isLocal := newLink(destination)
	if !isLocal {
		return Target{}
	}
	return Target{Text: link.Text, Span: link.Span, Link: &link}
}

// definitionOf finds the destination of the reference link that has a label on a line.
func (p *parser) definitionOf(label string, line int) (text, bool) {
	label = strings.Join(strings.Fields(label), " ")
	for _, link := range p.bodyLinks() {
		if link.Line == line && link.Text == label {
			at := link.TargetSpan
			return text{string(p.data[at.Start:at.End]), line, at.Start}, true
		}
	}
	return text{}, false
}
