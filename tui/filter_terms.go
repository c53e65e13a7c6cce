package tui

import (
	"slices"
	"strings"
)

// filterTerms are a filter taken apart, in lower case. A row must satisfy them all.
type filterTerms struct {
	words  []string
	fields []fieldTerm
}

// A fieldTerm is one such as status:parked,archived. One of its values must start one of the row's.
type fieldTerm struct {
	written string
	values  []string
	of      func(*item) []string
}

var filterFields = []struct {
	prefix string
	of     func(*item) []string
}{
	{"status:", func(row *item) []string { return []string{row.artifact.Status} }},
	{"type:", func(row *item) []string { return []string{row.artifact.Type} }},
	{"@", peopleOf},
}

// peopleOf gives each word of the names and addresses of a row's author and assignees.
func peopleOf(row *item) []string {
	people := strings.Fields(row.artifact.Author + " " + strings.Join(row.assignees, " "))
	for i := range people {
		people[i] = strings.TrimLeft(people[i], "@<")
	}
	return people
}

func parseFilter(filter string) filterTerms {
	var terms filterTerms
	for word := range strings.FieldsSeq(strings.ToLower(filter)) {
		if term, ok := parseFieldTerm(word); ok {
			terms.fields = append(terms.fields, term)
		} else {
			terms.words = append(terms.words, word)
		}
	}
	return terms
}

func parseFieldTerm(word string) (fieldTerm, bool) {
	for _, field := range filterFields {
		if values, ok := strings.CutPrefix(word, field.prefix); ok {
			return fieldTerm{word, strings.Split(strings.Trim(values, ","), ","), field.of}, true
		}
	}
	return fieldTerm{}, false
}

// admits reports whether a row satisfies the terms about fields.
func (t filterTerms) admits(row *item) bool {
	return !slices.ContainsFunc(t.fields, func(term fieldTerm) bool { return !term.admits(row) })
}

// isIn reports whether a text holds all the plain words.
func (t filterTerms) isIn(text string) bool {
	return !slices.ContainsFunc(t.words, func(word string) bool { return !strings.Contains(text, word) })
}

// admits takes the term as plain text for a row that is no artifact: a finding may well quote "status:".
func (t fieldTerm) admits(row *item) bool {
	if row.artifact == nil {
		return strings.Contains(row.text(), t.written)
	}
	for _, has := range t.of(row) {
		has = strings.ReplaceAll(strings.ToLower(has), " ", "-")
		if slices.ContainsFunc(t.values, func(value string) bool { return strings.HasPrefix(has, value) }) {
			return true
		}
	}
	return false
}
