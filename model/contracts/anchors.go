package contracts

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"brainwatch/model/markdown"
)

// Slug is the part of a record's id that its name gives. It is also one of the two spellings of its anchor.
func Slug(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || unicode.IsMark(r) {
			return -1
		}
		return r
	}, Anchor(norm.NFC.String(name)))
}

// Anchor is the anchor that GitHub gives a name, and the spelling that is written into links.
// Unlike the slug it keeps underscores and combining marks.
func Anchor(name string) string { return markdown.Anchor(name) }

// spellings returns the one or two anchors that lead to a name, in composed form.
func spellings(name string) []string {
	slug, anchor := Slug(name), norm.NFC.String(Anchor(name))
	if slug == anchor {
		return []string{slug}
	}
	return []string{slug, anchor}
}

var (
	htmlAnchor = regexp.MustCompile(`<\w[^<>]*\s(?:id|name)\s*=\s*["']?([^"'\s<>]+)`)
	// repetition ends the anchor of a heading that an earlier one already has.
	repetition = regexp.MustCompile(`-\d+$`)
)

// ownAnchors returns a test for the bare anchors of a contract that are meant for its records:
// all but those that lead to another heading, or to the top.
func ownAnchors(contract *Contract, prose []byte) func(anchor string) bool {
	var others map[string]bool // few contracts need it
	return func(anchor string) bool {
		if _, isTarget := contract.Anchored(anchor); isTarget {
			return true
		}
		if others == nil {
			others = otherAnchors(contract, prose)
		}
		slug := Slug(anchor)
		return !others[slug] && !others[repetition.ReplaceAllString(slug, "")]
	}
}

func otherAnchors(contract *Contract, prose []byte) map[string]bool {
	others := map[string]bool{"": true, "top": true}
	for _, heading := range markdown.Headings(prose, markdown.Start{}) {
		if record := contract.RecordAround(heading.Line); record == nil || record.Line != heading.Line {
			others[Slug(heading.Text)] = true
		}
	}
	for _, m := range htmlAnchor.FindAllSubmatch(prose, -1) {
		others[Slug(string(m[1]))] = true
	}
	return others
}
