package contracts

import (
	"regexp"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

var (
	// openAnnotation has in its group what is typed so far: a name, and perhaps the start of a path.
	openAnnotation = regexp.MustCompile(`^.*(?:^|[^\w-])invariant:[ \t]*([^()]*(?:\([^()]*)?)$`)
	// wholeAnnotation is a name with its path, which a choice replaces together.
	wholeAnnotation = regexp.MustCompile(`^[^()]*\([^()]*` + regexp.QuoteMeta(contracts.ContractSuffix) + `\)`)
)

func complete(view checks.View, slot checks.Slot) checks.Expected {
	if word, labelled := slot.BehindStatusLabel(); labelled && contracts.IsContract(slot.Path) {
		expected := checks.ExpectStatuses(lifecycle.Statuses())
		expected.Span = word
		return expected
	}
	match := openAnnotation.FindStringSubmatchIndex(slot.Before)
	if inCodeSpan := strings.Count(slot.Before, "`")%2 == 1; match == nil || inCodeSpan {
		return checks.Expected{}
	}
	span := slot.WordFrom(match[2])
	if whole := wholeAnnotation.FindString(slot.Before[match[2]:] + slot.After); whole != "" {
		span.End = span.Start + len(whole)
	}
	return checks.Expected{Span: span, Names: func(yield func(string, checks.Ref) bool) {
		for _, file := range allContracts(view) {
			for _, record := range file.Contract.Records {
				ref := view.Ref(file.Path)
				ref.Anchor = record.Slug
				if canBeAnnotated(file, record) && !yield(record.Name+" ("+file.Path+")", ref) {
					return
				}
			}
		}
	}}
}

// canBeAnnotated tries an annotation out only where a character may spoil it.
func canBeAnnotated(file *contracts.File, record *contracts.Record) bool {
	const risky = "()`"
	isPlain := !strings.ContainsAny(record.Name, risky) && !strings.ContainsAny(file.Path, risky)
	return hasUsableSlug(record) && (isPlain || contracts.CanAnnotate(record.Name, file.Path))
}
