// Package fulltext reads queries in the language of SQLite's FTS5, and matches them against text. It keeps no index.
package fulltext

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Document is the text of each column, by the column's name.
type Document map[string]string

// A Query is a parsed query.
type Query struct {
	matches condition
	// wanted are the phrases that are not negated.
	wanted []phrase
}

// Matches reports whether a document fits the query.
func (q *Query) Matches(document Document) bool {
	columns := map[string]column{}
	for name, text := range document {
		columns[name] = newColumn(text)
	}
	return q.matches(columns)
}

// Score counts the query's phrases that occur in a text.
func (q *Query) Score(text string) int {
	score, in := 0, newColumn(text)
	for _, phrase := range q.wanted {
		if phrase.occursIn(in) {
			score++
		}
	}
	return score
}

type condition func(columns map[string]column) bool

type column struct {
	folded string
	tokens []string
}

func newColumn(text string) column {
	folded := fold(text)
	return column{folded, tokenize(folded)}
}

// fold drops letter case and accents.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if isAccent := r >= 0x300 && r <= 0x36F; isAccent {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text)))
}

func tokenize(folded string) []string {
	return strings.FieldsFunc(folded, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

type term struct {
	text     string
	isPrefix bool
}

// A phrase is terms that must follow each other.
type phrase struct {
	terms []term
	// first ties the phrase to the start of a column.
	first bool
	// fragment, if set, also matches inside a longer word.
	fragment string
}

func (p phrase) occursIn(in column) bool {
	return p.fragment != "" && strings.Contains(in.folded, p.fragment) || len(p.starts(in)) > 0
}

// starts lists the tokens at which the phrase begins.
func (p phrase) starts(in column) []int {
	var starts []int
	for at := 0; len(p.terms) > 0 && at+len(p.terms) <= len(in.tokens) && (at == 0 || !p.first); at++ {
		if slices.EqualFunc(p.terms, in.tokens[at:at+len(p.terms)], term.fits) {
			starts = append(starts, at)
		}
	}
	return starts
}

func (t term) fits(token string) bool {
	return token == t.text || t.isPrefix && strings.HasPrefix(token, t.text)
}

// areNear reports whether each phrase ends at most distance tokens before the last one starts.
func areNear(phrases []phrase, distance int, in column) bool {
	starts := make([][]int, len(phrases))
	for i, phrase := range phrases {
		starts[i] = phrase.starts(in)
	}
	return slices.ContainsFunc(slices.Concat(starts...), func(last int) bool {
		for i, phrase := range phrases {
			at, _ := slices.BinarySearch(starts[i], last-distance-len(phrase.terms))
			if at == len(starts[i]) || starts[i][at] > last {
				return false
			}
		}
		return true
	})
}

func inAny(names []string, holds func(column) bool) condition {
	return func(columns map[string]column) bool {
		return slices.ContainsFunc(names, func(name string) bool { return holds(columns[name]) })
	}
}
