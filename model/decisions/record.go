// Package decisions reads architecture decision records in each of their dialects, and finds the directories that
// hold them. It keeps values with their places, judges nothing and never writes.
package decisions

import (
	"slices"
	"strconv"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Record is one decision. Its ID is the file's name less ".md".
type Record struct {
	model.Header
	Name
	Title Title
	// Statuses and Dates are in the order of the file. The first of each counts.
	Statuses  []Status
	Dates     []Date
	Relations []Relation
	Links     []Link
	// StatusSection and LinksSection are "## Status" and "## Links".
	StatusSection, LinksSection Section
	// HeaderEnd is the last line with text before the first "## ": that of the frontmatter, or 0, if there is none.
	HeaderEnd int
	// HasContext is set by a heading that starts with "## Context".
	HasContext bool
	// FrontKeys are the keys at the top of the frontmatter.
	FrontKeys []string
	// Fault says why the file or its frontmatter cannot be read.
	Fault *front.Fault
	// Unread is set if no line of the file was read, so that what it says is unknown.
	Unread bool
}

// An Index is a log's README.md or index.md.
type Index struct {
	model.Header
	Links []Link
	// Fault says why it cannot be read. A log that cannot be listed is such an Index too.
	Fault *front.Fault
}

// A Title is the first "# " line, or else the title key.
type Title struct {
	// Text includes any number.
	Text string
	Line int
	// Span is empty where YAML does not spell the text out on one line, and Digits is then empty too.
	Span markdown.Span
	// Digits is the number that the title starts with, as written at DigitsSpan.
	Digits     string
	DigitsSpan markdown.Span
	// Before and After surround the digits: "ADR-" and ": " in "ADR-007: Use queues".
	Before, After string
}

// A Date is the value of a date line or key, in any spelling.
type Date struct {
	Text string
	Line int
	Span markdown.Span
}

// A Section is the lines under a heading. It is zero if the record has no such heading.
type Section struct {
	// Line is the heading's. End is the last one that is not blank, which may be the same.
	Line, End int
	// Bullet starts the last item of the section's outermost list, such as "* ".
	Bullet string
}

// Status returns the status that counts. That of a record without any has the dialect None and no state.
func (r *Record) Status() Status {
	if len(r.Statuses) == 0 {
		return Status{Dialect: None}
	}
	return r.Statuses[0]
}

// State is empty for a record without a status.
func (r *Record) State() State { return r.Status().State }

// Dialect is that of the status that counts.
func (r *Record) Dialect() Dialect { return r.Status().Dialect }

// Date returns the date that counts, or the zero Date.
func (r *Record) Date() Date {
	if len(r.Dates) == 0 {
		return Date{}
	}
	return r.Dates[0]
}

// HasKey reports whether the frontmatter has a key, even without a value.
func (r *Record) HasKey(key string) bool { return slices.Contains(r.FrontKeys, key) }

// IDKey finds a record by its id.
func IDKey(id string) model.Key { return model.Key{Space: "id", Name: id} }

// NumberKey finds the records that have a number, in any series.
func NumberKey(number int) model.Key { return model.Key{Space: "number", Name: strconv.Itoa(number)} }

// CitingID finds the records with a link or a relation that may lead to an id.
func CitingID(id string) model.Key { return model.Key{Space: "cites id", Name: id} }

// CitingNumber finds the records with a relation that gives a number.
func CitingNumber(number int) model.Key {
	return model.Key{Space: "cites number", Name: strconv.Itoa(number)}
}

func (r *Record) keys() []model.Key {
	keys := []model.Key{IDKey(r.ID)}
	seen := map[model.Key]bool{}
	add := func(key model.Key) {
		if !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
	}
	if r.Numbered {
		add(NumberKey(r.Number))
	}
	for _, link := range r.Links {
		if link.IsPage() {
			add(CitingID(link.Stem()))
		}
	}
	for _, relation := range r.Relations {
		for _, target := range relation.Targets {
			if target.ID != "" {
				add(CitingID(target.ID))
			}
			if target.Numbered {
				add(CitingNumber(target.Number))
			}
		}
	}
	return keys
}
