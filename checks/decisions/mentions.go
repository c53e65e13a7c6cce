package decisions

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

var (
	citedNumber = regexp.MustCompile(`(?:^|[^A-Za-z0-9])([A-Za-z]+)[-_ #]{0,2}(\d{1,4})`)
	partly      = regexp.MustCompile(`(?i)\b(parts?|partly|partial(ly)?)\b`)
)

// linesNaming returns the lines of a record that name another. A record keeps no body, so this reads the file.
func linesNaming(view checks.View, record, other *decisions.Record) []string {
	data, _ := view.Read(record.Path) // what cannot be read names nothing
	var related []int
	for _, t := range tiesOf(view, record) {
		if t.leadsTo(other) {
			related = append(related, t.line)
		}
	}
	var lines []string
	for line := range markdown.Lines(data) {
		text := string(line.Text)
		if slices.Contains(related, line.Number) || strings.Contains(text, other.ID) || citesNumber(text, other.Name) {
			lines = append(lines, text)
		}
	}
	return lines
}

// citesNumber reports whether a line holds a record's number after "ADR", or after its own prefix.
func citesNumber(line string, name decisions.Name) bool {
	if !name.Numbered || !strings.Contains(line, strconv.Itoa(name.Number)) {
		return false
	}
	for _, at := range citedNumber.FindAllStringSubmatchIndex(line, -1) {
		prefix := strings.ToLower(line[at[2]:at[3]]) + "-"
		number, _ := strconv.Atoi(line[at[4]:at[5]]) // at most four digits
		goesOn := at[5] < len(line) && '0' <= line[at[5]] && line[at[5]] <= '9'
		if number == name.Number && !goesOn && (prefix == "adr-" || prefix == name.Series()) {
			return true
		}
	}
	return false
}

// names reports whether a record holds another's id or number anywhere.
// To name a record is to name its translations and notes.
func names(view checks.View, record, other *decisions.Record) bool {
	if len(linesNaming(view, record, other)) > 0 {
		return true
	}
	original := originalOf(view, other)
	return original != nil && names(view, record, original)
}

// originalOf returns the record whose id that of a companion extends, or nil.
func originalOf(view checks.View, record *decisions.Record) *decisions.Record {
	if isCompanion(record) {
		number := decisions.ParseName(record.Path).Number
		for _, holder := range checks.Find[*decisions.Record](view, decisions.NumberKey(number)) {
			if strings.HasPrefix(record.ID, holder.ID) {
				return holder
			}
		}
	}
	return nil
}

// isPartial reports whether either record speaks of a part where it names the other.
func isPartial(view checks.View, a, b *decisions.Record) bool {
	return slices.ContainsFunc(linesNaming(view, a, b), partly.MatchString) ||
		slices.ContainsFunc(linesNaming(view, b, a), partly.MatchString)
}
