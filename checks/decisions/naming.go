package decisions

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/decisions"
)

const (
	maxNumber = 9999
	// maxSlugBytes leaves room for a date and an extension in the 255 bytes of a file's name.
	maxSlugBytes = 220
)

// A namePattern is what a log's file names start with: a number, a date, or neither.
type namePattern struct {
	numbered   bool
	prefix     string
	dateLayout string
}

var dayFirst = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

func patternOf(record *decisions.Record) namePattern {
	switch {
	case !record.Dated:
		return namePattern{numbered: record.Numbered, prefix: record.Prefix}
	case dayFirst.MatchString(record.ID):
		return namePattern{dateLayout: time.DateOnly}
	case record.ID[4] == '-':
		return namePattern{dateLayout: "2006-01"}
	}
	return namePattern{dateLayout: "20060102"}
}

// A titleStyle is how a log's titles give their number. It is zero where they give none.
type titleStyle struct {
	before, after string
	width         int
}

func titleStyleOf(record *decisions.Record) titleStyle {
	title := record.Title
	if title.Digits == "" {
		return titleStyle{}
	}
	return titleStyle{title.Before, title.After, paddingOf(title.Digits)}
}

// paddingOf is the width that a written number is filled to. The 12 of "12. Use queues" is filled to none.
func paddingOf(digits string) int {
	if digits[0] == '0' || len(digits) > 2 {
		return len(digits)
	}
	return 1
}

// A naming is the file and the title of a new record.
type naming struct {
	decisions.Name
	file string
	// title is as it was given, and heading has the number too.
	title, heading string
}

func nameNext(log checks.View, title string, now time.Time) (naming, error) {
	next := naming{title: title, heading: title}
	pattern, width, style := habitsOf(log)
	start := ""
	switch {
	case pattern.numbered:
		next.Name = decisions.Name{Numbered: true, Prefix: pattern.prefix, Width: width}
		next.Number = nextNumber(log, next.Name)
		start = next.Prefix + next.Digits() + "-"
	case pattern.dateLayout != "":
		start = now.UTC().Format(pattern.dateLayout) + "-"
	}
	if next.Numbered && style != (titleStyle{}) {
		next.heading = fmt.Sprintf("%s%0*d%s%s", style.before, style.width, next.Number, style.after, title)
	}
	stem := fields.Unreserved(start+slugOf(title), recordType)
	if !decisions.IsRecord(stem + ".md") {
		stem += "-" + recordType
	}
	next.file = stem + ".md"
	return next, vetNumber(next.Number)
}

func habitsOf(log checks.View) (pattern namePattern, width int, style titleStyle) {
	records := slices.DeleteFunc(checks.All[*decisions.Record](log), isCompanion)
	switch {
	case len(records) > 0:
	case log.Stat(filepath.Join(log.Site().Workspace, ".log4brains.yml")).Exists():
		return namePattern{dateLayout: "20060102"}, 0, titleStyle{}
	default:
		return namePattern{numbered: true}, 4, titleStyle{after: ". ", width: 1}
	}
	pattern = commonest(records, patternOf)
	records = slices.DeleteFunc(records, func(record *decisions.Record) bool { return patternOf(record) != pattern })
	width = commonest(records, func(record *decisions.Record) int { return record.Width })
	return pattern, width, commonest(records, titleStyleOf)
}

// isCompanion is true of a record whose number is that of another, such as its translation.
func isCompanion(record *decisions.Record) bool {
	return !record.Numbered && decisions.ParseName(record.Path).Numbered
}

// nextNumber also counts the records that git ignores.
func nextNumber(log checks.View, of decisions.Name) int {
	highest := 0
	for _, file := range log.List(".") {
		if name := decisions.ParseName(file.Name); decisions.IsRecord(file.Name) && name.Series() == of.Series() {
			highest = max(highest, name.Number)
		}
	}
	return highest + 1
}

func vetNumber(number int) error {
	if number > maxNumber {
		return checks.Refuse("%d would not be read as a record's number, which has at most four digits", number)
	}
	return nil
}

func slugOf(title string) string {
	slug := fields.Slug(title, maxSlugBytes)
	for limit := maxSlugBytes / 2; len(slug) > maxSlugBytes; limit /= 2 {
		slug = fields.Slug(title, limit)
	}
	if slug == "" {
		return "decision"
	}
	return slug
}
