package decisions

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/model/decisions"
)

// voters is how many of a log's last records decide how it is written.
const voters = 5

// commonest returns the value that most records give. The last wins a tie.
func commonest[T comparable](records []*decisions.Record, of func(*decisions.Record) T) T {
	var winner T
	votes := map[T]int{}
	for _, record := range records[max(0, len(records)-voters):] {
		value := of(record)
		votes[value]++
		if votes[value] >= votes[winner] {
			winner = value
		}
	}
	return winner
}

// A statusStyle is how a log writes a status.
type statusStyle struct {
	dialect decisions.Dialect
	label   label
	// sample is a word in the case that a status has.
	sample string
}

func statusStyleOf(log checks.View) statusStyle {
	records := checks.All[*decisions.Record](log)
	dialect := decisions.CommonDialect(records)
	if dialect == decisions.None {
		dialect = decisions.InSection
		if commonest(records, func(record *decisions.Record) bool { return len(record.FrontKeys) > 0 }) {
			dialect = decisions.InFrontmatter
		}
	}
	records = slices.DeleteFunc(records, func(record *decisions.Record) bool { return record.Dialect() != dialect })
	if len(records) == 0 {
		return statusStyle{dialect: dialect, label: bareLabel, sample: usualCase(dialect)}
	}
	return commonest(records, func(record *decisions.Record) statusStyle { return styleOf(record.Status()) })
}

var bareLabel = label{lead: "Status: "}

func styleOf(status decisions.Status) statusStyle {
	style := statusStyle{dialect: status.Dialect, label: bareLabel, sample: usualCase(status.Dialect)}
	if status.Dialect == decisions.InList || status.Dialect == decisions.InLine {
		style.label = label{status.Lead, status.Trail}
	}
	style.sample = inCaseOf(cmp.Or(firstWord.FindString(status.Text), style.sample), "status")
	return style
}

var firstWord = regexp.MustCompile(`\pL+`)

func usualCase(dialect decisions.Dialect) string {
	if dialect == decisions.InList || dialect == decisions.InFrontmatter {
		return "status"
	}
	return "Status"
}

// inCaseOf writes a word in capitals, or with one, if the sample is so.
func inCaseOf(sample, word string) string {
	first, size := utf8.DecodeRuneInString(sample)
	switch {
	case !unicode.IsUpper(first):
		return word
	case len(sample) > size && sample == strings.ToUpper(sample):
		return strings.ToUpper(word)
	}
	initial, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(initial)) + word[size:]
}
