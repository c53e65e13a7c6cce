package decisions

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// inEachEncoding parses a text as it is, and with CRLF and a BOM.
func inEachEncoding(t *testing.T, text string, check func(record *Record, at func(markdown.Span) string)) {
	t.Helper()
	for _, data := range []string{text, markdown.BOM + strings.ReplaceAll(text, "\n", "\r\n")} {
		record := ParseRecord(model.File{Path: "RFC-007-queues.md", Data: []byte(data)})
		check(record, func(span markdown.Span) string { return data[span.Start:span.End] })
	}
}

func TestStatusesInEachDialect(t *testing.T) {
	for text, want := range map[string]string{
		"# T\n\n## Status\n\n<!-- pick one -->\nAccepted\n": "section accepted 6 Accepted|Accepted",
		"## STATUS:\n* **Draft**, for now\n":                "section proposed 2 **Draft**, for now|Draft",
		"## Status\n\n## Context\nAccepted\n":               "none  0 |",
		"* Status: rejected <!-- optional -->\n":            "list rejected 1 rejected|rejected",
		"**Status**: Approved — trial\n":                    "line accepted 1 Approved — trial|Approved",
		"- _Status:_ active\n":                              "line accepted 1 active|active",
		"**Status: Deprecated**\n":                          "line deprecated 1 Deprecated|Deprecated",
		"status:**Replaced**\n":                             "line superseded 1 **Replaced**|Replaced",
		"Status: Superseded in part\n":                      "line other 1 Superseded in part|Superseded",
		"Status: Partly superseded\n":                       "line other 1 Partly superseded|Partly",
		"Status:\n":                                         "none  0 |",
		"## Context\nStatus: accepted\n":                    "none  0 |",
		"```\nStatus: accepted\n```\n`Status: draft`\n":     "none  0 |",
		"<!--\nStatus: accepted\n-->\n":                     "none  0 |",
		"---\nstatus: 'draft' # soon\n---\nStatus: Active":  "frontmatter proposed 2 draft|draft",
		"---\ntitle: a: b\nstatus: \"accepted\"\n---\n":     "frontmatter accepted 3 accepted|accepted",
		"---\nStatus: >\n  accepted\n---\n":                 "frontmatter accepted 2 |",
	} {
		inEachEncoding(t, text, func(record *Record, at func(markdown.Span) string) {
			s := record.Status()
			got := fmt.Sprintf("%s %s %d %s|%s", s.Dialect, s.State, s.Line, at(s.Span), at(s.Word))
			if got != want {
				t.Errorf("%q gives %q, want %q", text, got, want)
			}
		})
	}
}

func TestRelations(t *testing.T) {
	for text, want := range map[string]string{
		"Supersedes ADR-1, adr 2, and 0003.\n":                        "supersedes@1 #1 #2 #3",
		"- **Superceded by:** [ADR [2]](<a b.md#x> \"t\") and 4\n":    "superseded by@1 a b.md #4",
		"_Replaced by_ **ADR-9** in part\n":                           "superseded by@1 #9",
		"Supersedes [old][o]\n\n[o]: 0001-a.md\n":                     "supersedes@1 0001-a.md",
		"Supersedes [theirs](https://example.com/1.md), 2\n":          "supersedes@1 #2",
		"Status: superseded by 0002-b.md\n":                           "superseded by@1 0002-b",
		"## Status\nSupersedes:\n\n- 1\n  - 5\n- ADR-2, x\n\nSo\n- 3": "supersedes@4 #1; supersedes@6 #2 x",
		"- Supersedes:\n- 2\n":                                        "",
		"- Amends:\n  - 2\n- 3\n":                                     "amends@2 #2",
		"## Links\n* Relates to 4\n* Amended by 5\n":                  "relates to@2 #4; amended by@3 #5",
		"---\nsupersedes:\n  - 0001\n  - \"2\"\n---\n":                "supersedes@3 #1; supersedes@4 #2",
		"---\nx: a: b\nsuperseded_by: [\"0008\"]\n---\n":              "superseded by@3 #8",
		"Supersedes 2 drafts\nSupersedes 2,000 lines\n":               "",
		"Supersedes `ADR-1`\n<!-- Supersedes ADR-1 -->\n":             "supersedes@1 `ADR-1`",
		"## Context\nSupersedes ADR-1\n":                              "",
	} {
		inEachEncoding(t, text, func(record *Record, at func(markdown.Span) string) {
			var got []string
			for _, relation := range record.Relations {
				brief := fmt.Sprintf("%s@%d", relation.Kind, relation.Line)
				for _, target := range relation.Targets {
					brief += " " + briefTarget(target)
					if at(target.Span) != target.Text {
						t.Errorf("%q: the span of %q holds %q", text, target.Text, at(target.Span))
					}
				}
				got = append(got, brief)
			}
			if strings.Join(got, "; ") != want {
				t.Errorf("%q gives %q, want %q", text, got, want)
			}
		})
	}
}

func briefTarget(target Target) string {
	switch {
	case target.Link != nil:
		return target.Link.Path
	case target.Numbered:
		return fmt.Sprint("#", target.Number)
	}
	return target.ID
}

func TestTitlesAndTheirNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"# 7. Queues #\n":                       "7. Queues|7",
		"# ADR 012 — Queues\n":                  "ADR 012 — Queues|012",
		"# rfc-08: Queues\n":                    "rfc-08: Queues|08",
		"# HTTP 2: Queues\n":                    "HTTP 2: Queues|",
		"# 3-tier queues\n":                     "3-tier queues|",
		"---\n# no\ntitle: \"4. Keyed\"\n---\n": "4. Keyed|4",
		"---\ntitle: Keyed\n---\n# Headed\n":    "Headed|",
		"```\n# code\n```\n# Real\n":            "Real|",
	} {
		inEachEncoding(t, text, func(record *Record, at func(markdown.Span) string) {
			if got := at(record.Title.Span) + "|" + at(record.Title.DigitsSpan); got != want {
				t.Errorf("%q gives %q, want %q", text, got, want)
			}
		})
	}
}

func TestSectionsEndAtTheirLastText(t *testing.T) {
	const text = "# T\nDate: 2026\n\n## Status\n\nAccepted\n\n## Links\n* a\n  - b\n\n"
	inEachEncoding(t, text, func(record *Record, _ func(markdown.Span) string) {
		got := fmt.Sprint(record.HeaderEnd, record.StatusSection, record.LinksSection)
		if want := "2 {4 6 } {8 10 * }"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestTextWithoutLinesIsAFault(t *testing.T) {
	isFaulty := map[string]bool{"# T\rStatus: draft\r": true, "\xff\xfe#\x00\n\x00": true, "# \xe9\n": false}
	for text, want := range isFaulty {
		if fault := ParseRecord(model.File{Path: "a.md", Data: []byte(text)}).Fault; (fault != nil) != want {
			t.Errorf("%q gives the fault %v", text, fault)
		}
	}
}

func TestNames(t *testing.T) {
	for name, want := range map[string]Name{
		"0007-use-queues.md":         {Numbered: true, Number: 7, Width: 4},
		"ADR-007.md":                 {Numbered: true, Number: 7, Width: 3, Prefix: "ADR-"},
		"decision-7 - Use queues.md": {Numbered: true, Number: 7, Width: 1, Prefix: "decision-"},
		"20310412-use-queues.md":     {Dated: true},
		"2031-04-12-use-queues.md":   {Dated: true},
		"3d-printing.md":             {},
	} {
		if got := ParseName(name); got != want {
			t.Errorf("%s gives %+v, want %+v", name, got, want)
		}
	}
	got := companionsAmong([]string{"1-a-notes.md", "1-a.fr.md", "1-a.md", "1-ab.md", "ADR-2-b.md", "ADR.md"})
	if want := []string{"1-a-notes.md", "1-a.fr.md"}; !slices.Equal(got, want) {
		t.Errorf("the companions are %q, want %q", got, want)
	}
}

func FuzzSpansHoldTheirText(f *testing.F) {
	f.Add("---\nstatus: \"superseded by [a](b.md)\"\nsupersedes: [1, 1]\n---\n# 1. T\n**Date:** 1")
	f.Add("## Status\n- Amends 2")
	f.Add("---\nstatus: a\n\n# T\nSupersedes [a]\n\n[a]: <>\n")
	f.Fuzz(func(t *testing.T, text string) {
		record := ParseRecord(model.File{Path: "1-a.md", Data: []byte(text)})
		for _, link := range record.Links {
			if at := link.Span; at != (markdown.Span{}) && !strings.Contains(link.Text, " ") {
				if got := text[at.Start:at.End]; got != link.Text {
					t.Errorf("the span of %q holds %q", link.Text, got)
				}
			}
		}
		if at := record.Title.DigitsSpan; text[at.Start:at.End] != record.Title.Digits {
			t.Errorf("the span of %q holds %q", record.Title.Digits, text[at.Start:at.End])
		}
	})
}
